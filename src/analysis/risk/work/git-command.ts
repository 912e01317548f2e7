import { posix } from 'node:path'
import type { Invocation } from '../../programs/invocation.ts'
import type { Word } from '../../shell/steps.ts'
import { real, resolve } from '../../paths.ts'
import type { Place } from '../../types.ts'
import { wildcard } from '../../wildcard.ts'
import type { Target } from '../targets.ts'
import type { Contents } from './contents.ts'
import type { History } from './history.ts'
import type { Slot } from './status.ts'

export type Report = (what: 'branch' | 'commits' | 'stash' | 'reflog' | 'unresolved', items: string[]) => void

/** One git command of a call, and the repository that it will find. */
export interface GitCommand {
  args: Invocation
  /** The command that is piped into it. */
  fedBy: Invocation | undefined
  /** The real path of the folder that it runs in. */
  folder: string
  /** It runs in each submodule instead, through `git submodule foreach`. */
  inSubmodules: boolean
  place: Place
  contents: Contents
  history: History
  report: Report
}

/** The slots in the command's checkout that its pathspecs take, or all of them if it has none. */
export async function slotsFor(command: GitCommand, pathspecs: Word[], withUntracked = false): Promise<Slot[]> {
  const { args, contents, history, inSubmodules } = command
  const recurses = inSubmodules || args.has('--recurse-submodules')
  const { root } = history.git
  const slots = await contents.select(targetsFor(command, pathspecs), !withUntracked && !recurses)
  return slots.filter(slot => !slot.isGitFolder && (slot.checkout === root ? !inSubmodules : recurses))
}

export function targetsFor({ folder, place, history, args }: GitCommand, pathspecs: Word[]): Target[] {
  const everything = [{ root: history.git.root }]
  // Magic such as `:/` or `:!a`, and words that the shell fills in, may take any file.
  const isOpen = ({ kind, value }: Word): boolean => kind === 'dynamic' || value.startsWith(':')
  if (pathspecs.length === 0 || pathspecs.some(isOpen) || args.has('--pathspec-from-file')) return everything
  return pathspecs.map(({ value }) => {
    const path = resolve(folder, value, place)
    const wild = value.search(/[*?[]/)
    // Git never follows a link that a pathspec ends in.
    if (wild < 0) return { root: path.startsWith(`${folder}/`) ? path : real(path, place) }
    const matches = wildcard(path.replace(/\?|\[.*\]/g, '*'))
    const root = posix.dirname(resolve(folder, `${value.slice(0, wild)}*`, place))
    return { root, takes: (file: string) => matches(file) || matches(posix.dirname(file)) }
  })
}

/** Splits `git checkout a b` into a commit and paths. Without `--`, only the repository can tell what `a` is. */
export async function commitAndPaths({
  args,
  history,
}: GitCommand): Promise<{ name?: string | undefined; paths: Word[] }> {
  const { operands, words } = args
  const dashes = words.findIndex(word => word.value === '--')
  const [first] = operands
  const isCommit =
    first && (dashes < 0 ? first.value === '-' || (await history.commit(first.value)) : words.indexOf(first) < dashes)
  return isCommit ? { name: first.value, paths: operands.slice(1) } : { paths: operands }
}
