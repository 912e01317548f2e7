import type { CommandPart, Part } from '../../parts.ts'
import type { Invocation } from '../../programs/invocation.ts'
import type { Work } from '../../programs/program.ts'
import type { Place } from '../../types.ts'
import { withOwnOptions } from '../own-options.ts'
import { isTemporary } from '../zones.ts'
import type { GitCommand } from './git-command.ts'
import * as files from './git-files.ts'
import * as refs from './git-refs.ts'
import * as resets from './git-resets.ts'

interface GitWork {
  play(command: GitCommand): Promise<void>
  /** Whether these words can lose anything. Git is asked only about a call in which some can. */
  destroys?(args: Invocation, part: CommandPart, place: Place): boolean
  /** It puts changes out of a later command's reach. */
  saves?: boolean
}

const always = (): boolean => true
const given =
  (...options: string[]) =>
  (args: Invocation): boolean =>
    args.has(...options)

function checkoutDestroys(args: Invocation, { folders }: CommandPart, place: Place): boolean {
  if (args.has('-f', '-B', '-C', '-p', '--pathspec-from-file')) return true
  if (args.subcommands[0] === 'switch' || args.has('-b', '--orphan', '--detach')) return false
  const [first, second] = args.operands
  if (!first || second || args.has('--')) return first !== undefined
  return folders.some(folder => resets.mayBePath(first, folder, place))
}

export const GIT_WORK: Partial<Record<Work, GitWork>> = {
  reset: { play: resets.reset, destroys: args => !args.has('--soft') },
  checkout: { play: resets.checkout, destroys: checkoutDestroys },
  restore: { play: resets.restore, destroys: always },
  unapply: { play: resets.unapply, destroys: (args, { step }) => args.has('-R') && step.pipeline !== undefined },
  clean: { play: files.clean, destroys: always },
  unstage: { play: files.remove, destroys: args => args.has('-f') || !args.has('--cached') },
  abort: { play: resets.abort, destroys: given('--abort', '--skip') },
  'read-tree': { play: resets.readTree, destroys: args => !args.has('--prefix') },
  worktree: { play: files.removeWorktree, destroys: always },
  'add-worktree': { play: refs.addWorktree, destroys: given('-B') },
  deinit: { play: files.clearSubmodules, destroys: given('-f') },
  add: { play: files.add },
  commit: { play: files.commit, saves: true },
  stash: { play: refs.stash, saves: true },
  unstash: { play: refs.unstash },
  'drop-stash': { play: refs.dropStash, destroys: always },
  branch: {
    play: refs.branch,
    destroys: args => args.has('-f', '-D', '-M', '-C') || (args.subcommands[0] === 'tag' && args.has('-d')),
    saves: true,
  },
  'update-ref': { play: refs.updateRef, destroys: always },
  fetch: { play: refs.fetch, destroys: args => refs.forcedFetches(args).length > 0 },
  expire: { play: refs.expire, destroys: always },
  // Unforced, it runs only in a fresh clone.
  'filter-repo': { play: resets.filterRepo, destroys: args => args.has('-f') && !args.has('--analyze', '--dry-run') },
  publish: { play: refs.push, saves: true },
}

export function isVersionControl(part: Part): part is CommandPart {
  const work = part.kind === 'command' && part.changes && !part.remote ? part.invocation.program.work : undefined
  return work !== undefined && work !== 'replace' && work !== 'trash'
}

/** Its repository isn't simply the one around its folder. */
export const isElsewhere = ({ invocation, directory, environment }: CommandPart): boolean =>
  !directory.known ||
  invocation.has('--git-dir', '--work-tree') ||
  environment.some(({ name }) => /^GIT_(DIR|WORK_TREE)$/.test(name))

export function commandDestroys(part: CommandPart, place: Place): boolean {
  const { work } = part.invocation.program
  if (work !== 'foreign' && !GIT_WORK[work!]?.destroys?.(withOwnOptions(part.invocation), part, place)) return false
  // A folder that isn't there yet, such as a fresh clone's, holds no work.
  return (
    isElsewhere(part) ||
    part.folders.some(folder => !isTemporary(folder, place) && place.kindOf?.(folder) !== 'missing')
  )
}
