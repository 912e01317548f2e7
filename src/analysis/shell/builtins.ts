import type { CommandPart } from '../parts.ts'
import { parseBash } from './bash.ts'
import { hijacksReader } from './environment.ts'
import { withVariable } from './state.ts'
import type { Frame, ShellState } from './state.ts'
import { dynamic, joinWords, literal, NUMBER, UNKNOWN } from './steps.ts'
import type { Assign, Definition, Step, Word } from './steps.ts'
import { expand, variableKey } from './variables.ts'

// What a shell's own commands do to its variables and functions.

const POSITIONS = [...'123456789']

export function assign({ name, exported }: Assign, given: Word[], values: Word[], state: ShellState): ShellState {
  const assignment = { name, value: joinWords(given) }
  const next = withVariable(state, name, values)
  // Variables such as PATH are exported already.
  if (!exported && name !== 'PATH' && !(name === name.toUpperCase() && hijacksReader(assignment))) return next
  return { ...next, environment: [...state.environment.filter(other => other.name !== name), assignment] }
}

/** Gives a function or an inline script its arguments, each with the values that it may take. */
export function withArguments(state: ShellState, given: Word[][], parameters: string[] = []): ShellState {
  const variables = new Map(state.variables)
  const positional: Word[][] = []
  const unbound = new Set(parameters.map(name => variableKey(name, 'pwsh')))
  for (const name of unbound) variables.set(name, [UNKNOWN])
  for (let at = 0; at < given.length; at++) {
    const option = /^-(\w+)$/.exec(given[at]![0]?.value ?? '')?.[1]!.toLowerCase()
    const name = option ? [...unbound].find(each => each.startsWith(option)) : undefined
    if (name && unbound.delete(name)) variables.set(name, given[++at] ?? [])
    else positional.push(given[at]!)
  }
  for (const name of unbound) variables.set(name, positional.shift() ?? [UNKNOWN])
  for (const position of POSITIONS) variables.delete(position)
  positional.slice(0, POSITIONS.length).forEach((values, at) => variables.set(POSITIONS[at]!, values))
  return { ...state, variables: variables.set('@', positional.flat()) }
}

/** After a function: the caller's arguments are back, and a variable that it set may have been its own. */
export function afterCall(before: ShellState, after: ShellState): ShellState {
  const variables = new Map(after.variables)
  for (const name of ['@', ...POSITIONS]) variables.delete(name)
  for (const [name, values] of before.variables)
    variables.set(name, [...new Set([...values, ...(variables.get(name) ?? [])])])
  return { ...after, variables }
}

export function afterBuiltin({ invocation }: CommandPart, state: ShellState, frame: Frame): ShellState {
  const given = invocation.words.slice(1)
  const names = (): string[] => given.map(word => word.value).filter(value => /^[a-z_]\w*$/i.test(value))
  const set = (all: string[], values: Word[]): ShellState =>
    all.reduce((each, name) => withVariable(each, name, values), state)
  switch (invocation.identity.family) {
    case 'read':
    case 'mapfile':
    case 'readarray': {
      const words = frame.input?.words() ?? [UNKNOWN]
      // Several names each get a piece of the line.
      return set(names().length > 0 ? names() : ['REPLY'], names().length > 1 ? [...words, UNKNOWN] : words)
    }
    case 'unset':
      return set(names(), [literal('')])
    case 'let':
      return set(
        given.flatMap(word => /^\w+/.exec(word.value) ?? []),
        [NUMBER],
      )
    case 'getopts':
      return set([...names().slice(-1), 'OPTARG'], [UNKNOWN])
    case 'printf':
      return given[0]?.value === '-v' ? set(names().slice(0, 1), [UNKNOWN]) : state
    case 'set-variable':
    case 'new-variable':
      return set(
        names()
          .slice(0, 1)
          .map(name => variableKey(name, 'pwsh')),
        [UNKNOWN],
      )
    case 'shift': {
      const positional = POSITIONS.map(position => state.variables.get(position)).filter(values => values !== undefined)
      const isPlain = given.length === 0 && positional.flat().length === state.variables.get('@')?.length
      return isPlain ? withArguments(state, positional.slice(1)) : set(POSITIONS, state.variables.get('@') ?? [UNKNOWN])
    }
    case 'set':
      return given[0]?.value === '--'
        ? withArguments(
            state,
            given.slice(1).map(word => expand(word, state, frame)),
          )
        : state
    default:
      return state
  }
}

/** An alias is a function that passes its arguments on. */
export function aliasesOf({ invocation }: CommandPart): Definition[] {
  const { identity, words } = invocation
  const define = (name: string, steps: Step[]): Definition => ({ type: 'function', name, parameters: [], steps })
  if (identity.family === 'alias') {
    return words.flatMap(({ value }) => {
      const [, name, text] = /^([^=]+)=(.+)$/s.exec(value) ?? []
      return name ? define(name, parseBash(`${text} "$@"`)) : []
    })
  }
  if (!/^(set-alias|new-alias|sal|nal)$/.test(identity.family)) return []
  const [name, target] = words.slice(1).filter(word => !word.value.startsWith('-'))
  return name && target
    ? [define(name.value, [{ type: 'command', words: [target, dynamic('@args')], assignments: [] }])]
    : []
}
