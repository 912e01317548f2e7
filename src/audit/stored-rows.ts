import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { isSubagent } from '../host/sessions.ts'
import type { Text } from '../messages/en/audit.ts'
import { firstOwnEvent, type Report, type SessionLog } from '../store/log-file.ts'
import { describeProblem } from './render.ts'
import type { Row } from './row.ts'
import { RowReader } from './rows.ts'
import type { When } from './unseen.ts'

export interface Reading {
  text: Text
  report: Report
  /** Leaves out what a fork copied from its parent, so that a report on many sessions counts it once. */
  ownOnly?: boolean
  /** Is shown each event that is read, ahead of its rows. */
  onEvent?(event: SessionEvent): void
}

export interface Ending {
  /** The calls that the gate never saw. */
  unseen: When[]
  /** When the last event happened. */
  time: number
}

/** Hands a stored session's rows to `take` in log order, each as soon as it is final. */
export async function readRows(
  log: SessionLog,
  { text, report, ownOnly, onEvent }: Reading,
  take: (rows: Row[], reader: RowReader) => unknown,
): Promise<Ending> {
  const reader = new RowReader(log.header)
  const start = ownOnly ? await firstOwnEvent(log) : 0
  let time = log.header.createdAt
  for await (const events of log.read(report)) {
    for (const event of events) {
      if (event.seq < start && event.type !== 'turn/start') continue
      onEvent?.(event)
      reader.read(event)
      if (event.time > time) time = event.time
    }
    await take(reader.takeFinal(), reader)
  }
  reader.finish()
  await take(reader.rows, reader)
  for (const problem of reader.problems) report(describeProblem(problem, text))
  // A subagent's entries are in its root's log.
  return { unseen: isSubagent(log) ? [] : reader.unseen.all(), time }
}
