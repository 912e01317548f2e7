import type { Session } from '@deepseek-ai/dsh-session'
import { decode, encode } from '../ledger/codec.ts'
import type { Entry, Unreadable } from '../ledger/entry.ts'

export const HANDLER_ID = 'dsh-grant-ledger'

/**
 * dsh refuses to reopen a log that holds an event type it doesn't know, so entries ride in this log-only event of its
 * own. Its migrations refuse any key that `Carrier` lacks.
 */
export const CARRIER_EVENT = 'hook/result'

export interface Carrier {
  turn: number
  point: string
  handlerId: string
  decision: string
  durationMs: number
  stderrSummary?: string
}

export function toCarrier(entry: Entry, turn: number): Carrier {
  return {
    turn,
    point: `grant-ledger/${entry.kind}`,
    handlerId: HANDLER_ID,
    decision: entry.kind === 'decision' ? entry.verdict : entry.kind,
    durationMs: 0,
    stderrSummary: encode(entry),
  }
}

/** Undefined for the result of somebody else's hook. */
export function fromCarrier(carrier: Carrier): Entry | Unreadable | undefined {
  return carrier.handlerId === HANDLER_ID ? decode(carrier.stderrSummary ?? '') : undefined
}

/** `turn` is dsh's latest turn, which is still open if `running`. */
export function appendEntry(session: Session, entry: Entry, { turn }: { turn: number; running: boolean }): void {
  session.append(CARRIER_EVENT, toCarrier(entry, turn))
}
