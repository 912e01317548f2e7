import type { Invocation } from '../../programs/invocation.ts'
import type { Word } from '../../shell/steps.ts'
import { slotsFor } from './git-command.ts'
import type { GitCommand } from './git-command.ts'
import type { Stash } from './history.ts'
import type { Slot } from './status.ts'

// What each git command does to branches, stashes and the reflog.

/** Points the current branch at another commit. */
export async function moveBranch({ history, report }: GitCommand, to: Word): Promise<void> {
  const id = await history.commit(to.value)
  // Git refuses a name that it doesn't know, unless the shell or a fetch is yet to supply it.
  const mayBeFetched = async (): Promise<boolean> =>
    /\/|FETCH_HEAD|@\{u/.test(to.value) && (await history.git.text('remote')) !== ''
  if (id || to.kind === 'dynamic' || (await mayBeFetched()))
    report('commits', await history.strand(await history.branch(), id))
}

/** `checkout -b`, or with `replaces`, `checkout -B`. */
export async function startBranch(
  command: GitCommand,
  name: string,
  from: string | undefined,
  replaces: boolean,
): Promise<void> {
  const { history } = command
  const start = from ?? history.head
  if (replaces) await loseRefs(command, [`refs/heads/${name}`], start)
  history.saved.push(start)
  history.head = start
}

async function loseRefs({ history, report }: GitCommand, refs: string[], to?: string): Promise<void> {
  const lost: string[] = []
  for (const ref of refs)
    if ((await history.strand(ref, to && (await history.commit(to)))).length > 0)
      lost.push(ref.replace(/^refs\/(heads|tags)\//, ''))
  report('branch', lost)
}

export async function branch(command: GitCommand): Promise<void> {
  const { args, history, report } = command
  const names = args.operands.map(({ value }) => value)
  const isTag = args.subcommands[0] === 'tag'
  const ref = (name: string): string => `refs/${isTag ? 'tags' : 'heads'}/${name}`
  const isForced = args.has('-f', '-D', '-M', '-C')
  if (args.has('-r') || names.length === 0) return
  if (args.has('-d', '-D')) {
    if (!isForced && !isTag) return
    report(
      'unresolved',
      args.operands.filter(({ kind }) => kind !== 'literal').map(({ value }) => value),
    )
    return loseRefs(command, names.map(ref))
  }
  const renames = !isTag && args.has('-m', '-M', '-c', '-C')
  const [name, start = history.head] = renames ? names.toReversed() : names
  if (isForced) await loseRefs(command, [ref(name!)], start)
  if (!renames) history.saved.push(start)
}

export async function addWorktree(command: GitCommand): Promise<void> {
  const { args, history } = command
  for (const { value } of args.valuesOf('-B'))
    await loseRefs(command, [`refs/heads/${value}`], args.operands[1]?.value ?? history.head)
}

export async function updateRef(command: GitCommand): Promise<void> {
  const { args, history, report } = command
  const [name, to] = args.operands
  if (!name || name.kind !== 'literal') return report('unresolved', [name?.value ?? '--stdin'])
  if (name.value === 'refs/stash') return dropStashes(command, (await history.stashes()).splice(0))
  await loseRefs(
    command,
    [name.value === 'HEAD' ? await history.branch() : name.value],
    args.has('-d') ? undefined : to?.value,
  )
}

/** The local branches that a fetch moves by force, each with the remote's: `+main:topic`. */
export function forcedFetches(args: Invocation): { from: string; onto: string }[] {
  const [remote, ...refspecs] = args.operands.map(({ value }) => value.replaceAll('refs/heads/', ''))
  return refspecs.flatMap(refspec => {
    const [, from, onto] = /^\+?([^:]*):(?!refs\/)(.+)/.exec(refspec) ?? []
    return onto && args.has('-f') ? { from: `${remote}/${from}`, onto } : []
  })
}

export async function fetch(command: GitCommand): Promise<void> {
  for (const { from, onto } of forcedFetches(command.args)) await loseRefs(command, [`refs/heads/${onto}`], from)
}

export async function push({ args, history }: GitCommand): Promise<void> {
  const sources = args.operands.slice(1).map(({ value }) => value.replace(/^\+|:.*/g, ''))
  if (!args.has('-d'))
    history.saved.push(
      ...(sources.length > 0 ? sources : ['HEAD']).map(name => (name === 'HEAD' ? history.head : name)),
    )
}

/** Without a time, only entries that are months old go. */
export async function expire(command: GitCommand): Promise<void> {
  const { args, history, report } = command
  const [subcommand, verb] = args.subcommands
  if (subcommand !== 'reflog' || (verb === 'expire' && !args.has('--expire', '--expire-unreachable'))) return
  report('reflog', await history.titles('--reflog', '--not', '--all'))
}

export async function stash(command: GitCommand): Promise<void> {
  const { args, history, contents } = command
  if (args.has('-p', '--patch')) return
  // Without `push`, the options keep their long spellings.
  const [all, untracked] = [args.has('-a', '--all'), args.has('-u', '--include-untracked')]
  const takes = (slot: Slot): boolean | undefined =>
    args.has('-S', '--staged')
      ? slot.staged && slot.staged === slot.file
      : slot.inIndex || slot.inHead || all || (untracked && !slot.ignored)
  // The operands of `stash save` are its message.
  const paths = args.subcommandWords[1]?.value === 'save' ? [] : args.operands
  const slots = (await slotsFor(command, paths, all || untracked)).filter(takes)
  // Git refuses to stash in the middle of a conflict.
  if (slots.length === 0 || slots.some(slot => slot.isConflicted)) return
  const made: Stash = { title: '', slots: slots.map(slot => ({ ...slot })) }
  contents.kept.set(
    made,
    slots.flatMap(({ file, staged }) => [file ?? [], staged ?? []].flat()),
  )
  const stashes = await history.stashes()
  stashes.unshift(made)
  for (const slot of slots) {
    if (!args.has('-k', '--keep-index')) Object.assign(slot, { staged: undefined, inIndex: slot.inHead })
    slot.file = slot.staged
  }
}

/** `stash@{2}`, or `2`. PowerShell leaves only `stash@` of the first unless it is quoted. */
const positionOf = (word: Word | undefined): number =>
  Number(/^(?:(?:refs\/)?stash@\{)?(\d+)\}?$/.exec(word?.value ?? '0')?.[1])

export async function unstash(command: GitCommand): Promise<void> {
  const { args, history, contents } = command
  const stashes = await history.stashes()
  const at = positionOf(args.operands[args.subcommands[1] === 'branch' ? 1 : 0])
  const applied = stashes[at]
  if (!applied) return
  applied.slots ??= await history.slotsOf(applied)
  await contents.survey(applied.slots.map(({ path }) => path))
  contents.kept.set(
    applied,
    applied.slots.flatMap(({ file }) => file ?? []),
  )
  for (const { path, file, staged, inIndex } of applied.slots) {
    const slot = contents.at(path, history.git.root)
    // Git refuses to write over changes, and then keeps the stash.
    if (slot.file && slot.file !== file) return
    if (staged !== file) contents.release(staged)
    Object.assign(slot, { file, inIndex })
  }
  if (args.subcommands[1] !== 'apply') dropStashes(command, stashes.splice(at, 1))
}

export async function dropStash(command: GitCommand): Promise<void> {
  const stashes = await command.history.stashes()
  const at = command.args.subcommands[1] === 'clear' ? NaN : positionOf(command.args.operands[0])
  dropStashes(command, Number.isNaN(at) ? stashes.splice(0) : stashes.splice(at, 1))
}

function dropStashes({ contents, report }: GitCommand, stashes: Stash[]): void {
  for (const dropped of stashes) contents.kept.delete(dropped)
  report(
    'stash',
    stashes.filter(({ slots }) => !slots).map(({ title }) => title),
  )
}
