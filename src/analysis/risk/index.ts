import type { Analysis } from '../facts.ts'
import { slashed } from '../paths.ts'
import { maskSecrets } from '../secrets.ts'
import { actionsOf } from './actions.ts'
import { risksByProgram } from './by-program.ts'
import { mayPushSharedBranch } from './leases.ts'
import { RISK_KINDS } from './risk.ts'
import type { Risk } from './risk.ts'
import { searchesAtStake } from './searches.ts'
import type { IsDenied } from './searches.ts'
import { secretsAtStake } from './secrets.ts'
import { STAKES } from './stake.ts'
import { systemAtStake } from './system.ts'
import { workAtStake } from './work/index.ts'

export interface Circumstances {
  /** The real paths of the files that the agent made in this turn. */
  created: readonly string[]
  /** Whether a rule keeps the agent from reading a file. Left out when there is no such rule. */
  isDenied?: IsDenied | undefined
  /** Milliseconds that a look-up may take. */
  timeLimit?: number
}

const TIME_LIMIT = 5000
const ITEMS_KEPT = 5
const MAX_LENGTH = 160

/** What a call puts at stake. What can't be looked up is taken to be at stake. */
export async function findRisks(analysis: Analysis, circumstances: Circumstances): Promise<Risk[]> {
  const { parts, place, counts } = analysis
  const { isDenied, timeLimit = TIME_LIMIT } = circumstances
  const created = new Set(counts ? circumstances.created.map(path => slashed(path, place)) : [])
  const steps = parts.map((part, index) => ({
    part,
    index,
    analysis,
    created,
    actions: actionsOf(part, index, analysis),
  }))
  const stakes = [
    ...(counts ? await workAtStake(steps, place, timeLimit) : []),
    ...steps.flatMap(secretsAtStake),
    ...(await searchesAtStake(analysis, isDenied, timeLimit)),
    ...steps.flatMap(systemAtStake),
  ]
  const risks = stakes.map((stake): Risk => ({ kind: STAKES[stake.what], ...stake }))
  for (const risk of risksByProgram(analysis)) {
    if (risk.what !== 'leasedPush' || (await mayPushSharedBranch(risk, analysis, timeLimit))) risks.push(risk)
  }
  return risks.map(forTheLog).sort((a, b) => RISK_KINDS.indexOf(a.kind) - RISK_KINDS.indexOf(b.kind))
}

function forTheLog({ items, words, ...risk }: Risk): Risk {
  return {
    ...risk,
    items: items.slice(0, ITEMS_KEPT).map(recordable),
    ...(items.length > ITEMS_KEPT && { total: items.length }),
    ...(words && { words: words.map(recordable) }),
  }
}

function recordable(text: string): string {
  const masked = maskSecrets(text.slice(0, 20 * MAX_LENGTH))
  return masked.length > MAX_LENGTH ? `${masked.slice(0, MAX_LENGTH - 1)}…` : masked
}
