import { resolve } from '../../paths.ts'
import type { Word } from '../../shell/steps.ts'
import type { Place } from '../../types.ts'
import { moveBranch, startBranch } from './git-refs.ts'
import { commitAndPaths, slotsFor, targetsFor } from './git-command.ts'
import type { GitCommand } from './git-command.ts'
import { stoppedAt } from './status.ts'
import type { Slot } from './status.ts'

// The git commands that put files or the index back as they were.

export function discard(slot: Slot): void {
  if (slot.inHead || slot.inIndex) slot.file = undefined
  unstage(slot)
}

function unstage(slot: Slot): void {
  slot.staged = undefined
  slot.inIndex = slot.inHead
  slot.isConflicted = false
}

/** Another commit's files also take the place of untracked files with their names. */
async function overwriteFrom(command: GitCommand, name: string | undefined, paths: Word[]): Promise<void> {
  const { history, contents, place } = command
  const [id, head] = name && name !== 'HEAD' ? [await history.commit(name), await history.git.commit('HEAD')] : []
  const added = id && head ? await history.changed(head, id, '--diff-filter=A') : []
  const inTheWay = new Set(added.filter(path => place.kindOf?.(path) !== 'missing'))
  if (inTheWay.size === 0) return
  for (const slot of await contents.select(targetsFor(command, paths)))
    if (inTheWay.has(slot.path)) slot.file = undefined
}

async function discardAll(command: GitCommand, name?: string): Promise<void> {
  for (const slot of await slotsFor(command, [])) discard(slot)
  await overwriteFrom(command, name, [])
}

/** As `reset --merge` does: changes that are only in the files stay. */
async function discardStaged(command: GitCommand): Promise<void> {
  for (const slot of await slotsFor(command, [])) if (slot.isConflicted || slot.file === slot.staged) discard(slot)
}

export async function reset(command: GitCommand): Promise<void> {
  const { args } = command
  if (args.has('--hard', '--merge', '--keep')) {
    const name = args.operands[0]?.value
    if (args.has('--hard')) await discardAll(command, name)
    else if (args.has('--merge')) await discardStaged(command)
    if (name && name !== 'HEAD') await moveBranch(command, args.operands[0]!)
    return
  }
  const { name, paths } = await commitAndPaths(command)
  if (!args.has('--soft')) for (const slot of await slotsFor(command, paths)) unstage(slot)
  if (name && paths.length === 0) await uncommit(command, name)
}

/** It rewrites every commit, resets the files, and prunes the old commits at once. */
export async function filterRepo(command: GitCommand): Promise<void> {
  await discardAll(command)
  command.report('commits', await command.history.titles('--all', '--not', '--remotes'))
}

/** The commits that a gentle reset takes off the branch live on only as changes. */
async function uncommit(command: GitCommand, name: string): Promise<void> {
  const { args, history, contents } = command
  const [to, from] = [await history.commit(name), await history.commit('HEAD')]
  if (!to || !from || to === from || (await history.strand(await history.branch(), to)).length === 0) return
  await slotsFor(command, [])
  const added = new Set(await history.changed(to, from, '--diff-filter=A'))
  for (const path of await history.changed(to, from, '--diff-filter=d')) {
    const slot = contents.at(path, history.git.root)
    slot.file ??= contents.follow({ what: 'changes', name: path })
    slot.inHead = !added.has(path)
    if (args.has('--soft')) slot.staged ??= slot.file
    else unstage(slot)
  }
}

/** Whether the lone word in `git checkout x` can name files that hold anything. A script switches by `"$branch"`. */
export function mayBePath({ kind, value }: Word, folder: string, place: Place): boolean {
  // `$file`, `$(git diff --name-only)` or the `{}` of `xargs`
  if (kind === 'dynamic') return /file|path|diff|status|ls-|\{\}|^\$\{?f\}?$/i.test(value)
  return /[*?:]/.test(value) || place.kindOf?.(resolve(folder, value, place)) !== 'missing'
}

export async function checkout(command: GitCommand): Promise<void> {
  const { args, history, place, folder } = command
  const [first] = args.operands
  const branch = ['-b', '-B', '-c', '-C', '--orphan'].flatMap(option => args.valuesOf(option))[0]
  const isSwitch =
    branch ||
    args.subcommands[0] === 'switch' ||
    (args.operands.length === 0 && !args.has('-p', '--pathspec-from-file'))
  const { name, paths } = isSwitch ? { name: first?.value, paths: [] } : await commitAndPaths(command)
  // Git makes a branch for a name that only a remote has.
  const isRemoteBranch = args.operands.length === 1 && !args.has('--') && !mayBePath(first!, folder, place)
  if (isSwitch || isRemoteBranch || (paths.length === 0 && !args.has('-p', '--pathspec-from-file'))) {
    if (args.has('-f')) await discardAll(command, name)
    if (branch) await startBranch(command, branch.value, name, args.has('-B', '-C'))
    else if (first) history.head = first.value === '-' ? '@{-1}' : first.value
    return
  }
  for (const slot of await slotsFor(command, paths)) {
    if (name === undefined) restoreFile(slot)
    else if (slot.inHead || name !== 'HEAD') discard(slot)
  }
  await overwriteFrom(command, name, paths)
}

function restoreFile(slot: Slot): void {
  if (slot.inIndex) slot.file = slot.staged
}

export async function restore(command: GitCommand): Promise<void> {
  const { args } = command
  const source = args.valuesOf('-s')[0]?.value
  const [staged, files] = [args.has('--staged'), args.has('-W') || !args.has('--staged')]
  if (args.operands.length === 0 && !args.has('-p', '--pathspec-from-file')) return
  for (const slot of await slotsFor(command, args.operands)) {
    if (staged && files) discard(slot)
    else if (staged) unstage(slot)
    else if (source === undefined) restoreFile(slot)
    else if (slot.inIndex || slot.inHead) slot.file = undefined
  }
  if (files) await overwriteFrom(command, source, args.operands)
}

/** `git diff | git apply -R` is a restore by other means, and nothing keeps the diff. */
export async function unapply(command: GitCommand): Promise<void> {
  const { args, fedBy } = command
  if (!args.has('-R') || args.has('--cached') || fedBy?.subcommands[0] !== 'diff') return
  const { name, paths } = await commitAndPaths({ ...command, args: fedBy })
  const takesStaged = name !== undefined || fedBy.has('--cached', '--staged')
  for (const slot of await slotsFor(command, paths)) {
    if (takesStaged && args.has('--index')) discard(slot)
    else restoreFile(slot)
  }
}

export async function abort(command: GitCommand): Promise<void> {
  const { args, history } = command
  if (args.subcommands[0] === 'merge') history.saved.push(...args.operands.map(({ value }) => value))
  if (!args.has('--abort', '--skip') || (await stoppedAt(history.git)) === 0) return
  await (args.subcommands[0] === 'rebase' ? discardAll(command) : discardStaged(command))
}

/** `read-tree --reset -u` and `checkout-index -f`. */
export async function readTree(command: GitCommand): Promise<void> {
  const { args } = command
  if (args.subcommands[0] === 'checkout-index') {
    if (args.has('-f')) for (const slot of await slotsFor(command, args.operands)) restoreFile(slot)
  } else if (args.has('--reset') && args.has('-u')) await discardAll(command, args.operands[0]?.value)
  else if (!args.has('-m')) for (const slot of await slotsFor(command, [])) unstage(slot)
}
