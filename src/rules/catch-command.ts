import type { CommandPart, FilePart } from '../analysis/parts.ts'
import { below } from '../analysis/paths.ts'
import type { Flag } from '../analysis/programs/arguments.ts'
import { Invocation } from '../analysis/programs/invocation.ts'
import { respellings } from '../analysis/programs/spellings.ts'
import { spellAssignment } from '../analysis/shell/environment.ts'
import type { Place } from '../analysis/types.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import type { CommandPattern } from './command-pattern.ts'
import { overlap } from './glob.ts'
import { keysOf, outline, plainArgument } from './outline.ts'
import type { Operand, Outline } from './outline.ts'
import type { Rule } from './rule.ts'
import type { RuleSet } from './sets.ts'
import { holdsStatement, plainSql } from './sql.ts'

/** The deny or ask patterns that a command matches. */
export function catchCommand(part: CommandPart, place: Place, set: RuleSet): Rule[] {
  if (set.commands.size === 0) return []
  const outlines = outlinesOf(part, place)
  const { identity, words } = part.invocation
  const values = [identity.name, ...words.map(word => word.value), ...part.environment.map(spellAssignment)]
  const phrases = set.phrases.find(values)
  const text = phrases.length > 0 ? `${values.join(' ')} ${inputOf(part)}`.toLowerCase() : ''
  return [
    ...set.commands
      .find(outlines.flatMap(keysOf))
      .filter(({ pattern }) => outlines.some(each => wordsMatch(pattern, each, part))),
    ...phrases.filter(({ pattern }) => text.includes(pattern.clue) && phraseMatches(pattern, part)),
  ]
}

/** The patterns for any command, such as `*.env*`, that a redirect matches. */
export function catchRedirect({ shell, access, word }: FilePart, set: RuleSet): Rule[] {
  const text = ` ${access === 'read' ? '<' : '>'} ${word.value}`
  return (shell ? set.phrases.find(['']) : []).filter(
    ({ pattern: { phrase = '', sql } }) => !sql && phrase.startsWith('*') && matchesWildcard(phrase, text),
  )
}

/** One for each way to write the command. */
export function outlinesOf({ invocation, spelledOut, shell, directory }: CommandPart, place: Place): Outline[] {
  const spellings = [invocation, ...respellings(invocation).map(words => new Invocation(words, shell))]
  if (spelledOut) spellings.push(spelledOut)
  return spellings.map(spelling => {
    const sketch = outline(spelling, shell)
    for (const operand of sketch.operands) {
      const [fromHome, fromHere] = [place.home, directory.path].map(folder => below(folder, operand.value, place))
      if (fromHome !== undefined) operand.aliases = [plainArgument(`~/${fromHome}`)]
      if (fromHere !== undefined) (operand.aliases ??= []).push(fromHere || '.')
    }
    return sketch
  })
}

export const commandMatches = (pattern: CommandPattern, part: CommandPart, place: Place): boolean =>
  outlinesOf(part, place).some(each => wordsMatch(pattern, each, part)) || phraseMatches(pattern, part)

function wordsMatch(pattern: CommandPattern, command: Outline, part: CommandPart): boolean {
  const { syntax, launched, operands, flags } = part.invocation
  // Alone, these print the variables. `set -e` and `env CI=1 make` are not more of the same.
  const isAboutPrinting = !pattern.open && /^(env|set|export)$/.test(pattern.words.join(' '))
  if (isAboutPrinting && launched.length + operands.length + (command.family === 'set' ? flags.length : 0) > 0)
    return false
  return outlineMatches(pattern.outline, command, { isCmdlet: syntax.style === 'cmdlet' }) && isAssigned(pattern, part)
}

const isAssigned = ({ assignments }: CommandPattern, { environment }: CommandPart): boolean =>
  assignments.every(wanted => environment.some(variable => matchesWildcard(wanted, spellAssignment(variable))))

const inputOf = ({ input, step }: CommandPart): string => `${input?.value ?? ''} ${step.pipeline ?? ''}`

function phraseMatches(pattern: CommandPattern, part: CommandPart): boolean {
  const { phrase, sql, words } = pattern
  const { invocation, changes } = part
  if (phrase === undefined || !isAssigned(pattern, part)) return false
  const given = invocation.words.slice(1).map(({ value }) => (/\s/.test(value) && !sql ? `'${value}'` : value))
  // The space at the end lets `a *` match `a`.
  const texts = [invocation.words[0]!.value, invocation.identity.name].flatMap(name => {
    const text = [name, ...given].join(' ')
    return phrase.endsWith(' *') ? `${text} ` : text
  })
  if (phrase.startsWith('*') && part.environment.length > 0)
    texts.push([...part.environment.map(spellAssignment), texts[0]].join(' '))
  if (!sql) return texts.some(text => matchesWildcard(phrase, text))
  // `*DROP TABLE*` is about running that, not about a search for it or a commit message.
  const isAnyProgram = words[0]!.startsWith('*')
  if (isAnyProgram && (!changes || /^(git|gh)$/.test(invocation.identity.family))) return false
  return [...texts, `${texts[1]} ${inputOf(part)}`].some(
    text =>
      matchesWildcard(phrase, text) ||
      ((!isAnyProgram || holdsStatement(text)) && matchesWildcard(plainSql(phrase), plainSql(text))),
  )
}

interface Reading {
  isCmdlet?: boolean
  /** A word with variables in it counts as whatever it may become. */
  guesses?: boolean
}

/** The command may have further options and operands. */
export function outlineMatches(wanted: Outline, command: Outline, reading: Reading = {}): boolean {
  return (
    matchesWildcard(wanted.family, command.family) &&
    wanted.flags.every(flag => command.flags.some(given => flagMatches(flag, given, reading))) &&
    operandsMatch(wanted.operands, command.operands, reading)
  )
}

function flagMatches(wanted: Flag, given: Flag, { isCmdlet, guesses }: Reading): boolean {
  const sameName =
    wanted.option?.name === given.name ||
    (isCmdlet
      ? wanted.name.toLowerCase().startsWith(given.name.toLowerCase())
      : matchesWildcard(wanted.name, given.name))
  if (!sameName || !wanted.value) return sameName
  const [pattern, value] = [wanted, given].map(flag => plainArgument(flag.value?.value ?? '').toLowerCase())
  return (
    matchesWildcard(pattern!, value!) ||
    Boolean(guesses && given.value?.kind === 'dynamic' && mayBecome(value!, pattern!))
  )
}

/** Tracks every place in the pattern that the operands so far can reach, so the work is never exponential. */
function operandsMatch(wanted: Operand[], given: Operand[], { isCmdlet, guesses }: Reading): boolean {
  const fold = (value: string): string => (isCmdlet ? value.toLowerCase() : value)
  let reached = new Set([0])
  for (const operand of [...given, undefined]) {
    for (const at of reached) if (wanted[at]?.value === '*') reached.add(at + 1)
    if (reached.has(wanted.length)) return true
    if (!operand) break
    const next = new Set<number>()
    for (const at of reached) {
      const pattern = fold(wanted[at]!.value)
      if (pattern === '*' || operand.skippable) next.add(at)
      if ([operand.value, ...(operand.aliases ?? [])].some(value => matchesWildcard(pattern, fold(value))))
        next.add(at + 1)
      // One variable may hold several words.
      else if (guesses && operand.dynamic && mayBecome(fold(operand.value), pattern))
        for (const set of [next, reached]) set.add(at + 1)
      if (next.has(wanted.length)) return true
    }
    reached = next
  }
  return false
}

/** `release/$v` may become `release/*`, but not `main`. A pattern that names a variable means that one. */
function mayBecome(word: string, pattern: string): boolean {
  const start = /^[^$`{]*/.exec(word)![0]
  const end = /(?<=[})`]|\$\w+(?!\w))[^$`{}()]*$/.exec(word.slice(-200))?.[0] ?? ''
  return !pattern.includes('$') && overlap(`${start}*${end}`, pattern)
}
