import { slashed } from '../../paths.ts'
import type { Place } from '../../types.ts'
import type { Step } from '../actions.ts'
import type { Stake } from '../stake.ts'
import type { Action } from '../targets.ts'
import { holds, inProject, overlaps } from '../zones.ts'
import { commandDestroys, isVersionControl } from './git-work.ts'
import { Rehearsal } from './rehearsal.ts'

/** Plays a call through on what git and the disk say, up to its last part that may destroy work. */
export async function workAtStake(all: Step[], place: Place, timeLimit: number): Promise<Stake[]> {
  const steps = all
    .map(step => ({ ...step, actions: step.actions.flatMap(action => inWorkspace(action, place) ?? []) }))
    .filter(({ part, actions }) => actions.length > 0 || isVersionControl(part))
  const destroyers = new Set(steps.filter(step => mayDestroy(step, steps, place)))
  if (destroyers.size === 0) return []
  steps.length = steps.findLastIndex(step => destroyers.has(step)) + 1

  const signal = AbortSignal.timeout(timeLimit)
  async function play(isSure: (step: Step) => boolean): Promise<Stake[]> {
    const rehearsal = new Rehearsal(place, signal)
    for (const step of steps) await rehearsal.play(step, { destroys: destroyers.has(step), saves: isSure(step) })
    return rehearsal.stakes
  }
  const stakes = await play(() => true)
  // In `test -f a && git stash; git reset --hard`, the stash may never be made.
  const isSure = (step: Step): boolean =>
    [...destroyers].every(later => later.index <= step.index || branchOf(later).startsWith(branchOf(step)))
  return stakes.length > 0 || steps.every(isSure) ? stakes : play(isSure)
}

const branchOf = ({ part }: Step): string => ('branch' in part && part.branch) || ''

/** What lies outside is the `system` risk's, but a folder above the workspace takes the workspace with it. */
function inWorkspace(action: Action, place: Place): Action | undefined {
  if (action.does === 'edit') return undefined
  if (action.does === 'unresolved' || inProject(action.target.root, place) !== undefined) return action
  if ('from' in action) return inProject(action.from, place) === undefined ? undefined : action
  const root = slashed(place.workspace, place)
  const { target } = action
  return !target.isVague && holds(target.root, root, place) ? { ...action, target: { ...target, root } } : undefined
}

function mayDestroy({ part, index, actions }: Step, steps: Step[], place: Place): boolean {
  if (isVersionControl(part)) return commandDestroys(part, place)
  const wasMovedThere = (root: string): boolean =>
    steps.some(
      earlier =>
        earlier.index < index &&
        earlier.actions.some(action => action.does === 'move' && overlaps(action.target.root, root, place)),
    )
  return actions.some(
    action =>
      action.does === 'unresolved' ||
      place.kindOf?.(action.target.root) !== 'missing' ||
      wasMovedThere(action.target.root),
  )
}
