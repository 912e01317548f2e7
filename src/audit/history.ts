import type { Session } from '@deepseek-ai/dsh-session'
import { eventsOf } from '../host/sessions.ts'
import type { Row } from './row.ts'
import { RowReader } from './rows.ts'

export interface History {
  reader: RowReader
  rows: Row[]
  eventsRead: number
}

const histories = new WeakMap<Session, History>()

/** A live session's rows. Only the events since the last look are read. */
export function historyOf(session: Session): History {
  const history = histories.get(session) ?? emptyHistory(session)
  histories.set(session, history)
  if (history.eventsRead === session.seq) return history
  for (const event of eventsOf(session).slice(history.eventsRead)) {
    history.reader.read(event)
    history.eventsRead++
  }
  return history
}

function emptyHistory({ header }: Session): History {
  const reader = new RowReader(header)
  return { reader, rows: reader.rows, eventsRead: 0 }
}
