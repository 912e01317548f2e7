import type { Analysis } from '../analysis/analyze.ts'
import type { Judgement } from '../analysis/types.ts'
import { judge as rule } from './judge.ts'
import type { Policy as WholePolicy } from './judge.ts'
import type { RuleSet } from './sets.ts'

export type Policy = Omit<WholePolicy, 'risks' | 'repository'>

/** For the callers that weigh no risks yet. */
export function judge(analysis: Analysis, policy: Policy, grants: RuleSet[], escalation?: string): Judgement {
  const risks = { work: 'allow', remote: 'allow', secrets: 'allow', system: 'allow' } as const
  const ruling = rule(analysis, { ...policy, risks }, grants, { escalation })
  return ruling as Judgement
}
