import type { Analysis } from '../../facts.ts'
import type { CommandPart, Part } from '../../parts.ts'
import { slashed } from '../../paths.ts'
import { findCheckout } from '../../repository.ts'
import type { Place } from '../../types.ts'
import type { Action } from '../actions.ts'
import { isDisposable } from '../disposable.ts'
import type { Stake } from '../stake.ts'
import { holds, inProject, isTemporary, overlaps, shown } from '../zones.ts'
import { Contents } from './contents.ts'
import { playActions } from './file-actions.ts'
import { Git } from './git.ts'
import { GIT_WORK } from './git-work.ts'
import { History } from './history.ts'
import { worthKeeping } from './survey.ts'

interface Call {
  analysis: Analysis
  /** Each part's actions in the workspace and its worktrees. */
  actions: Action[][]
  destroys: boolean[]
  created: ReadonlySet<string>
  signal: AbortSignal
}

/** Plays a call through on what git and the disk say, up to its last command that may destroy work. */
export async function workAtStake(
  analysis: Analysis,
  all: Action[][],
  created: ReadonlySet<string>,
  timeLimit: number,
): Promise<Stake[]> {
  const { parts, place } = analysis
  const actions = all.map(own => own.flatMap(action => inWorkspace(action, place) ?? []))
  const moves = actions.flat().filter(action => action.does === 'move')
  const mayLose = (action: Action): boolean =>
    action.does === 'unresolved' ||
    place.kindOf?.(action.target.root) !== 'missing' ||
    moves.some(move => move !== action && 'target' in move && overlaps(move.target.root, action.target.root, place))
  const isWrittenByTool = (part: Part): boolean =>
    part.kind === 'file' && !part.shell && part.access === 'write' && !part.moved && analysis.kind !== 'patch'
  const destroys = parts.map(
    (part, index) =>
      (!isWrittenByTool(part) && actions[index]!.some(mayLose)) ||
      (isVersionControl(part) && commandDestroys(part, place)),
  )
  if (!destroys.includes(true)) return []

  const call = { analysis, actions, destroys, created, signal: AbortSignal.timeout(timeLimit) }
  const isSure = (index: number): boolean =>
    parts.every((later, at) => at <= index || !destroys[at] || branchOf(later).startsWith(branchOf(parts[index]!)))
  const stakes = await play(call, () => true)
  const maySave = (part: Part, index: number): boolean =>
    actions[index]!.some(action => 'from' in action) || (isVersionControl(part) && !destroys[index])
  // In `test -f a && git stash; git reset --hard`, the stash may never be made.
  return stakes.length === 0 && parts.some((part, index) => maySave(part, index) && !isSure(index))
    ? play(call, isSure)
    : stakes
}

const branchOf = (part: Part): string => ('branch' in part && part.branch) || ''

const isVersionControl = (part: Part): part is CommandPart =>
  part.kind === 'command' &&
  part.changes &&
  !part.remote &&
  part.invocation.program.work !== undefined &&
  !['replace', 'trash'].includes(part.invocation.program.work)

function commandDestroys(part: CommandPart, place: Place): boolean {
  const { invocation, directory, folders } = part
  if (directory.known && folders.every(folder => isTemporary(folder, place) || place.kindOf?.(folder) === 'missing'))
    return false
  return (
    invocation.program.work === 'foreign' ||
    Boolean(GIT_WORK[invocation.program.work!]?.destroys?.(invocation, part, place))
  )
}

function inWorkspace(action: Action, place: Place): Action | undefined {
  if (action.does === 'unresolved' || inProject(action.target.root, place) !== undefined) return action
  if ('from' in action) return inProject(action.from, place) === undefined ? undefined : action
  const root = slashed(place.workspace, place)
  return !action.target.isVague && holds(action.target.root, root, place)
    ? { ...action, target: { ...action.target, root } }
    : undefined
}

async function play(call: Call, isSure: (index: number) => boolean): Promise<Stake[]> {
  const { analysis, actions, destroys, created, signal } = call
  const { parts, place } = analysis
  const contents = new Contents(place, signal)
  const histories = new Map<string, History>()
  const stakes: Stake[] = []
  for (const [index, part] of parts.slice(0, destroys.lastIndexOf(true) + 1).entries()) {
    const words = isVersionControl(part) ? destructiveWords(part) : undefined
    const report = (what: Stake['what'], items: string[]): void => {
      if (items.length > 0) stakes.push({ what, items, part: index, words })
    }
    try {
      report(
        'unresolved',
        actions[index]!.flatMap(action => (action.does === 'unresolved' ? action.word : [])),
      )
      const matters = destroys[index] || actions[index]!.some(action => 'from' in action)
      if (matters) await playActions(actions[index]!, { index, analysis, contents, created, saves: isSure(index) })
      if (
        isVersionControl(part) &&
        (destroys[index] || isSure(index) || !GIT_WORK[part.invocation.program.work!]?.saves)
      ) {
        for (const folder of part.folders.filter(each => place.kindOf?.(each) === 'folder')) {
          const root = checkoutFor(part, folder)
          const history = histories.get(root) ?? new History(new Git(root, signal), contents)
          histories.set(root, history)
          const inSubmodules = part.inline && parts.slice(0, index).some(isForEach)
          await GIT_WORK[part.invocation.program.work!]!.play({
            args: part.invocation,
            folder,
            inSubmodules,
            place,
            contents,
            history,
            report,
          })
        }
      }
      const lost = await worthKeeping(contents.takeLost())
      for (const [what, own] of Map.groupBy(lost, content => content.what)) {
        report(what, [...new Set(own.map(({ name }) => (what === 'stash' ? name : shown(name, place))))])
      }
    } catch {
      // With no git, no repository or no time left, anything that the part reaches may be at stake.
      if (destroys[index])
        report(
          'unchecked',
          isVersionControl(part)
            ? [part.invocation.words.map(word => word.value).join(' ')]
            : reached(actions[index]!, place),
        )
    }
  }
  return stakes
}

function checkoutFor({ invocation, directory, environment }: CommandPart, folder: string): string {
  const isElsewhere =
    !directory.known ||
    invocation.has('--git-dir', '--work-tree') ||
    environment.some(({ name }) => /^GIT_(DIR|WORK_TREE)$/.test(name))
  const root = isElsewhere || invocation.program.work === 'foreign' ? undefined : findCheckout(folder)?.root
  if (root === undefined) throw new Error('There is no git repository to ask')
  return root
}

const isForEach = (part: Part): boolean =>
  part.kind === 'command' && part.invocation.subcommands.join(' ') === 'submodule foreach'

/** What a rule must spell to cover it. A path counts, since `git checkout *` is meant for branches. */
function destructiveWords({ invocation: { subcommands, flags, operands, program } }: CommandPart): string[] {
  const options = flags.filter(({ option, global }) => option?.explicit && !global).map(({ words }) => words[0]!.value)
  const isPlainCheckout = program.work === 'checkout' && options.length === 0
  return [...subcommands, ...new Set(options), ...(isPlainCheckout ? operands.slice(-1).map(({ value }) => value) : [])]
}

function reached(actions: Action[], place: Place): string[] {
  const roots = actions.flatMap(action => ('target' in action ? action.target.root : []))
  return roots
    .filter(root => place.kindOf?.(root) !== 'missing' && !isDisposable(inProject(root, place) ?? ''))
    .map(root => shown(root, place))
}
