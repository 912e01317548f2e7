import type { Session } from '@deepseek-ai/dsh-session'
import { eventsOf } from '../../host/sessions.ts'
import { RowReader, type Row } from '../rows.ts'

export interface History {
  reader: RowReader
  latest: Row[]
  total: number
  eventsRead: number
}

/** The most that `/grants log` shows. Its answer is itself stored in the log. */
const ROWS_KEPT = 500

const histories = new WeakMap<Session, History>()

/** A live session's rows. Only the events since the last look are read. */
export function historyOf(session: Session): History {
  const history = histories.get(session) ?? { reader: new RowReader(), latest: [], total: 0, eventsRead: 0 }
  const events = eventsOf(session)
  const rows = events.slice(history.eventsRead).flatMap(event => history.reader.read(event))
  history.latest = history.latest.concat(rows).slice(-ROWS_KEPT)
  history.total += rows.length
  history.eventsRead = events.length
  histories.set(session, history)
  return history
}
