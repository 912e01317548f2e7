import type { Analysis } from '../facts.ts'
import { slashed } from '../paths.ts'
import { maskSecrets } from '../secrets.ts'
import { actionsOf } from './actions.ts'
import { risksByProgram } from './by-program.ts'
import { mayPushSharedBranch } from './leases.ts'
import { firstItems, RISK_KINDS } from './risk.ts'
import type { Risk } from './risk.ts'
import { searchesAtStake } from './searches.ts'
import type { IsDenied } from './searches.ts'
import { secretsAtStake } from './secrets.ts'
import { STAKES } from './stake.ts'
import type { Stake } from './stake.ts'
import { systemAtStake } from './system.ts'
import { workAtStake } from './work/index.ts'

export interface Circumstances {
  /** The real paths of the files that the agent made in this turn. */
  created: readonly string[]
  /** Whether a rule keeps the agent from reading a file. Left out when there is no such rule. */
  isDenied?: IsDenied | undefined
  /** Milliseconds for all the look-ups. */
  timeLimit?: number
}

const TIME_LIMIT = 5000
const MAX_ITEM_LENGTH = 200

/** What a call puts at stake. What can't be looked up is taken to be at stake. */
export async function findRisks(analysis: Analysis, circumstances: Circumstances): Promise<Risk[]> {
  const { parts, place } = analysis
  const { isDenied, timeLimit = TIME_LIMIT } = circumstances
  const actions = parts.map((part, index) => actionsOf(part, index, analysis))
  const created = new Set(analysis.counts ? circumstances.created.map(path => slashed(path, place)) : [])
  const stakes = [
    ...(await workAtStake(analysis, actions, created, timeLimit)),
    ...parts.flatMap((part, index) => secretsAtStake(part, index, actions[index]!, analysis, created)),
    ...(await searchesAtStake(analysis, isDenied, timeLimit)),
    ...parts.flatMap((part, index) => systemAtStake(part, index, actions[index]!, analysis, created)),
  ]
  const risks = stakes.map(toRisk)
  for (const risk of risksByProgram(analysis)) {
    if (risk.what !== 'leasedPush' || (await mayPushSharedBranch(risk, analysis, timeLimit))) risks.push(risk)
  }
  return risks.toSorted((a, b) => RISK_KINDS.indexOf(a.kind) - RISK_KINDS.indexOf(b.kind))
}

function toRisk({ what, items, part, words }: Stake): Risk {
  const first = firstItems(items)
  return {
    kind: STAKES[what],
    what,
    ...first,
    items: first.items.map(recordable),
    part,
    ...(words && { words: words.map(recordable) }),
  }
}

const recordable = (text: string): string => maskSecrets(text.slice(0, 10 * MAX_ITEM_LENGTH)).slice(0, MAX_ITEM_LENGTH)
