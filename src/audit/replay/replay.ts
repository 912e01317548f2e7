import type { Place } from '../../analysis/types.ts'
import type { CardEntry } from '../../ledger/entry.ts'
import { ruleSetsOf } from '../../ledger/held.ts'
import type { Settings } from '../../ledger/settings.ts'
import { MESSAGES } from '../../messages/index.ts'
import { withLinks } from '../../rules/links.ts'
import type { FoundSession } from '../../store/log-store.ts'
import { policyOf } from '../../store/policy-file.ts'
import type { Grounds } from '../../ledger/grounds.ts'
import { momentsOf } from './moments.ts'
import { WhatIf } from './what-if.ts'

interface PastCall extends Pick<CardEntry, 'callId' | 'agent' | 'tool' | 'summary'> {
  time: number
  turn: number
  /** Here `ask` means that the user is asked, whatever the answer. */
  was: Grounds['verdict']
}

export interface Replayed {
  calls: number
  differences: (PastCall & Omit<Grounds, 'verdict'> & { would: Grounds['verdict'] })[]
  skipped: (PastCall & { problem: string })[]
  cards: { was: number; would: number }
  /** Damage in the logs. */
  problems: string[]
}

/** Lists the calls of a past session that would go differently under other settings. */
export async function replay(session: FoundSession, settings: Settings, place: Place): Promise<Replayed> {
  const { audit, grants } = MESSAGES[settings.locale]
  const whatIf = new WhatIf(settings, policyOf(place))
  const linked = withLinks(place, ruleSetsOf(whatIf.situation))
  const result: Replayed = { calls: 0, differences: [], skipped: [], cards: { was: 0, would: 0 }, problems: [] }
  for await (const moment of momentsOf(session, linked, problem => result.problems.push(problem))) {
    const { verdict: would, ...grounds } = whatIf.take(moment) ?? {}
    if (moment.kind === 'fact' && moment.fact.kind === 'unreadable')
      result.problems.push(audit.unreadable(moment.fact.flaw))
    if (moment.kind !== 'call') continue
    const { entry, time, turn, isFirst, missing } = moment
    if (entry.kind === 'card') result.cards.was++
    if (!isFirst) continue
    const { callId, agent, tool, summary } = entry
    const past = {
      time,
      turn,
      callId,
      agent,
      tool,
      summary,
      was: entry.kind === 'card' ? 'ask' : entry.verdict,
    } as const
    result.calls++
    if (missing) result.skipped.push({ ...past, problem: grants.check.missing[missing] })
    if (would && would !== past.was)
      result.differences.push({ ...past, would, ...(grounds as Omit<Grounds, 'verdict'>) })
  }
  result.cards.would = whatIf.cards
  return result
}
