import { compileGrants, type RuleSet } from '../rules/sets.ts'
import type { HeldGrant } from './entry.ts'
import type { Situation } from './state.ts'

export function unexpired(grants: readonly HeldGrant[], time: number): HeldGrant[] {
  return grants.filter(({ expires = Infinity }) => time < expires)
}

const cache = new WeakMap<readonly HeldGrant[], { set: RuleSet; from: number; until: number }>()

/** The grants that hold at a time, compiled once for as long as that stays so. */
function compiled(grants: readonly HeldGrant[], time: number): RuleSet {
  const cached = cache.get(grants)
  if (cached && cached.from <= time && time < cached.until) return cached.set
  const live = unexpired(grants, time)
  const set = compileGrants(live)
  const until = live.reduce((first, { expires = Infinity }) => Math.min(first, expires), Infinity)
  cache.set(grants, { set, from: live.length < grants.length ? time : 0, until })
  return set
}

export function grantSetsOf({ state, context }: Situation): RuleSet[] {
  return [state.session, state.workspace].map(({ held }) => compiled(held, context.time))
}

/** Every rule and grant that can bear on a call. */
export function ruleSetsOf(situation: Situation): RuleSet[] {
  const { settings, policy } = situation.context
  const { deny, ask, allow, include, exclude } = settings
  return [deny, ask, allow, include, exclude, ...Object.values(policy?.rules ?? {}), ...grantSetsOf(situation)].filter(
    set => set !== undefined,
  )
}
