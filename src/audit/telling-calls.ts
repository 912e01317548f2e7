import type { Analysis } from '../analysis/facts.ts'
import { findRisks } from '../analysis/risk/index.ts'
import type { Place } from '../analysis/types.ts'
import type { Cause } from '../ledger/causes.ts'
import type { BlockedEntry, CardEntry } from '../ledger/entry.ts'
import type { FoundSession } from '../store/log-store.ts'
import { RecordedCalls } from './replay/recorded-calls.ts'
import type { DecisionRow, Row } from './row.ts'
import { readRows, type Reading } from './stored-rows.ts'

export interface Listener {
  /** The user let the call run, on a card that asked for nothing but permission. */
  approved(analysis: Analysis): void
  /** The call was refused, or had a risk. */
  unwanted(analysis: Analysis): void
  rows(rows: Row[]): void
}

/** The causes that say no to the call itself, unlike a timeout or a cancel. */
const REFUSALS = new Set<string | undefined>([
  'denied',
  'stop',
  'rule',
  'remembered',
  'risk',
  'other',
  'approval',
] satisfies (Cause | BlockedEntry['cause'])[])

/** Finds the calls of a session that tell what its user wants, and analyses only those, from the repository's root. */
export async function readTellingCalls(
  session: FoundSession,
  place: Place,
  reading: Reading & { since: number },
  listener: Listener,
): Promise<void> {
  const own = new RecordedCalls()
  const byAgent = new Map<string | undefined, RecordedCalls | undefined>([[undefined, own]])
  const start = place.workspace === place.checkout ? undefined : place.workspace

  async function note(row: DecisionRow, card: CardEntry | undefined): Promise<void> {
    const isUnwanted = row.risk !== undefined || REFUSALS.has(row.cause)
    if (!isUnwanted && !isApproved(row, card)) return void byAgent.get(row.agent)?.take(row, row.time)
    if (!byAgent.has(row.agent)) {
      const log = await session.relative(row.agent!)
      byAgent.set(row.agent, log && (await RecordedCalls.of(log, reading.report)))
    }
    const directory = row.directory === undefined ? start : row.directory
    const analysis = await byAgent
      .get(row.agent)
      ?.take(row, row.time, { ...place, workspace: place.checkout, directory })
    if (!analysis) return
    // 0.1.0 looked for no risks.
    if (isUnwanted || (card?.risks ?? (await findRisks(analysis, { created: [] }))).length > 0)
      listener.unwanted(analysis)
    else listener.approved(analysis)
  }

  await readRows(
    session.log,
    { ...reading, ownOnly: true, onEvent: event => own.note(event) },
    async (all, { cards }) => {
      const rows = all.filter(row => row.time >= reading.since)
      listener.rows(rows)
      for (const row of rows) if (row.kind === 'decision') await note(row, cards.get(row))
    },
  )
}

/** No allow rule takes away the card of an ask rule, an escalation or the budget. */
function isApproved({ ran, by, rule, escalation }: DecisionRow, card: CardEntry | undefined): boolean {
  return ran && by === 'user' && !rule && !escalation && card?.permission === true && !card.budget
}
