import type { Session } from '@deepseek-ai/dsh-session'
import { eventsOf } from '../host/sessions.ts'
import { RowReader, type Row } from './rows.ts'

export interface History {
  reader: RowReader
  rows: Row[]
  eventsRead: number
}

const histories = new WeakMap<Session, History>()

/** A live session's rows. The web tab asks every second, so only the events since the last look are read. */
export function historyOf(session: Session): History {
  const history = histories.get(session) ?? { reader: new RowReader(), rows: [], eventsRead: 0 }
  histories.set(session, history)
  if (history.eventsRead === session.seq) return history
  for (const event of eventsOf(session).slice(history.eventsRead)) {
    history.rows.push(...history.reader.read(event))
    history.eventsRead++
  }
  return history
}
