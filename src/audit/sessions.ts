import { isSubagent } from '../host/sessions.ts'
import type { Text } from '../messages/en/audit.ts'
import { eachSession, type Search } from '../store/log-search.ts'
import { readRows } from './stored-rows.ts'
import { Totals } from './totals.ts'

export interface SessionSummary {
  session: string
  workspace?: string
  /** The session that this is a fork of. */
  parent?: string
  started: number
  /** When its last event happened. */
  time: number
  calls: number
  /** How many of the calls were put to the user. */
  cards: number
  denials: number
  /** How many of the calls the gate never saw. */
  unseen: number
  /** Whether the gate saw every call; `null` if there was none to tell by. */
  gate: boolean | null
}

/** The latest last. A subagent's calls are among its root's, and it is listed only for any that it logged itself. */
export async function summarizeSessions(search: Search, text: Text): Promise<SessionSummary[]> {
  const summaries: SessionSummary[] = []
  await eachSession(search, async ({ log }, report) => {
    const totals = new Totals()
    const { unseen, time } = await readRows(log, { text, report, ownOnly: true }, rows => totals.add(rows))
    const calls = totals.calls + unseen.length
    if (time < (search.since ?? 0) || (isSubagent(log) && calls === 0)) return
    const { id: session, cwd: workspace, parentSession: parent, createdAt: started } = log.header
    const counts = { calls, cards: totals.asked, denials: totals.denied, unseen: unseen.length }
    summaries.push({
      session,
      workspace,
      parent,
      started,
      time,
      ...counts,
      gate: calls === 0 ? null : unseen.length === 0,
    })
  })
  return summaries.toSorted((left, right) => left.time - right.time)
}
