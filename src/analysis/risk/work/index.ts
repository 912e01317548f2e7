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
  const steps: Step[] = []
  const destroyers = new Set<Step>()
  /** Where earlier parts have put files of the workspace, which may be outside it. */
  const landings: string[] = []
  const isLanding = (path: string): boolean => landings.some(landing => overlaps(landing, path, place))
  for (const whole of all) {
    const step = { ...whole, actions: whole.actions.flatMap(action => inWorkspace(action, isLanding, place) ?? []) }
    const { part, actions } = step
    const hits = (root: string): boolean =>
      (inProject(root, place) !== undefined && place.kindOf?.(root) !== 'missing') || isLanding(root)
    const own = actions.flatMap(action => ('from' in action ? action.target.root : []))
    // A loop may move several files to one name.
    const destroys = isVersionControl(part)
      ? commandDestroys(part, place)
      : new Set(own).size < own.length || actions.some(action => !('target' in action) || hits(action.target.root))
    if (destroys) destroyers.add(step)
    if (actions.length > 0 || isVersionControl(part)) steps.push(step)
    landings.push(...own)
  }
  if (destroyers.size === 0) return []
  steps.length = steps.findLastIndex(step => destroyers.has(step)) + 1

  const signal = AbortSignal.timeout(timeLimit)
  async function play(isSure: (step: Step) => boolean): Promise<Stake[]> {
    const rehearsal = new Rehearsal(place, signal)
    await rehearsal.prepare([...destroyers])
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
function inWorkspace(action: Action, isLanding: (path: string) => boolean, place: Place): Action | undefined {
  if (action.does === 'edit') return undefined
  if (action.does === 'unresolved') return action
  const { target } = action
  const paths = 'from' in action ? [action.from, target.root] : [target.root]
  if (paths.some(path => inProject(path, place) !== undefined)) return action
  const root = slashed(place.workspace, place)
  if (!('from' in action) && !target.isVague && holds(target.root, root, place))
    return { ...action, target: { ...target, root } }
  return paths.some(isLanding) ? action : undefined
}
