import { LIMITS } from '../limits.ts'
import type { CommandPart, Directory } from '../parts.ts'
import { isSecretName } from '../secrets.ts'
import type { Place } from '../types.ts'
import { literal, UNKNOWN } from './steps.ts'
import type { Assignment, Shell, Word } from './steps.ts'

/** All that a shell may be like at one point of a script, whichever branches led there. */
export interface ShellState {
  directory: Directory
  previous: Directory | undefined
  pushed: Directory[]
  environment: Assignment[]
  /** Each variable's possible values. `@` has the arguments. */
  variables: ReadonlyMap<string, Word[]>
  /** No run gets here, as after `exit`. */
  ended?: boolean
}

/** What a step prints. */
export interface Output {
  /** As names of files. Most output is never used as such, so the disk is read only on demand. */
  words(): Word[]
  /** All of it, if it is plain text. */
  text?: Word
}

/** How a step leaves the shell when it succeeds, and when it fails. */
export interface Result {
  ok: ShellState
  failed: ShellState
  output?: Output
}

/** How a step came to be run. */
export interface Frame {
  place: Place
  shell: Shell
  depth: number
  branch: string
  /** The values of the substitutions in its words, by their text. */
  captured: ReadonlyMap<string, Word[]>
  input?: Output
  feeder?: CommandPart
  inline?: boolean
  remote?: boolean
}

export const unchanged = (state: ShellState, output?: Output): Result => ({ ok: state, failed: state, output })

export const either = ({ ok, failed }: Result): ShellState => merge(ok, failed)

export const foldersOf = ({ path, others = [] }: Directory): string[] => [path, ...others]

export function withVariable(state: ShellState, name: string, values: Word[]): ShellState {
  if (state.variables.size > LIMITS.variables) throw new RangeError('Too many variables')
  // A secret's value must never find its way into a pattern.
  const isKept = values.length <= LIMITS.expansions && !isSecretName(name)
  return { ...state, variables: new Map(state.variables).set(name, isKept ? values : [UNKNOWN]) }
}

export function directoryOf(folders: string[], known: boolean): Directory {
  const [path, ...others] = new Set(folders)
  if (others.length === 0 || others.length >= LIMITS.folders)
    return { path: path!, known: known && others.length === 0 }
  return { path: path!, known, others }
}

function mergeDirectories(left: Directory, right: Directory): Directory {
  return left === right ? left : directoryOf([...foldersOf(left), ...foldersOf(right)], left.known && right.known)
}

/** A stack of folders, any of which may be at any place in it. */
export const blurred = (stack: Directory[], length: number): Directory[] =>
  Array<Directory>(length).fill(stack.reduce(mergeDirectories))

/** A variable that one branch leaves unset is empty there. */
function mergeValues(left = [literal('')], right = [literal('')]): Word[] {
  if (left === right) return left
  const known = new Set(left.map(word => word.value))
  const all = [...left, ...right.filter(word => !known.has(word.value))]
  return all.length > LIMITS.expansions ? [UNKNOWN] : all
}

export function merge(left: ShellState, right: ShellState): ShellState {
  if (left === right || right.ended) return left
  if (left.ended) return right
  const names =
    left.variables === right.variables ? undefined : new Set([...left.variables.keys(), ...right.variables.keys()])
  return {
    directory: mergeDirectories(left.directory, right.directory),
    previous:
      left.previous && right.previous
        ? mergeDirectories(left.previous, right.previous)
        : (left.previous ?? right.previous),
    pushed:
      left.pushed.length === right.pushed.length
        ? left.pushed.map((directory, at) => mergeDirectories(directory, right.pushed[at]!))
        : blurred([...left.pushed, ...right.pushed], Math.max(left.pushed.length, right.pushed.length)),
    environment: [...new Set([...left.environment, ...right.environment])].slice(-LIMITS.variables),
    variables: names
      ? new Map([...names].map(name => [name, mergeValues(left.variables.get(name), right.variables.get(name))]))
      : left.variables,
  }
}

const spell = (words: Word[] | undefined): string | undefined => words?.map(word => word.value).join('\0')

/** `after`, with all that has grown since `before` taken as unknown. Undefined if nothing has. */
export function widen(before: ShellState, after: ShellState): ShellState | undefined {
  const { directory } = after
  const hasMoved =
    before.directory.known && (!directory.known || foldersOf(directory).length !== foldersOf(before.directory).length)
  const grown = [...after.variables].filter(([name, values]) => spell(values) !== spell(before.variables.get(name)))
  if (!hasMoved && grown.length === 0) return undefined
  return {
    ...after,
    directory: hasMoved ? { ...directory, known: false } : directory,
    variables: new Map([
      ...after.variables,
      ...grown.map(([name, values]) => [name, [...values, UNKNOWN]] as [string, Word[]]),
    ]),
  }
}
