import { analyze } from '../analysis/analyze.ts'
import type { IsDenied } from '../analysis/risk/searches.ts'
import type { Place } from '../analysis/types.ts'
import { decide } from '../ledger/decide.ts'
import { grantSetsOf } from '../ledger/held.ts'
import type { Situation } from '../ledger/state.ts'

/** Tells a search which files the rules keep from the agent. Undefined if no rule is about a path. */
export function deniedFiles(place: Place, situation: Situation): IsDenied | undefined {
  const { state, context } = situation
  const { settings, policy } = context
  const sets = [
    settings.deny,
    settings.ask,
    policy?.rules?.deny,
    policy?.rules?.ask,
    ...grantSetsOf(situation).map(set => set.denials),
  ]
  if (!sets.some(set => set?.paths.size)) return undefined
  return async path => {
    const analysis = await analyze({ tool: 'read', arguments: { file_path: path } }, place)
    return decide({ callId: '', analysis, risks: [] }, state, context).kind !== 'run'
  }
}
