import { entrySchema, type Entry, type Unreadable } from './entry.ts'

const FORMAT = 1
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

export function encode(entry: Entry): string {
  return JSON.stringify({ v: FORMAT, ...entry })
}

export function decode(text: string): Entry | Unreadable {
  let json: { v?: unknown } | null
  try {
    json = JSON.parse(text)
  } catch {
    return unreadable('it is not JSON')
  }
  if (json?.v !== FORMAT) {
    return unreadable(
      typeof json?.v === 'number' && json.v > FORMAT
        ? `it has format ${json.v}, from a later release; upgrade dsh-grant-ledger`
        : 'it names no format version',
    )
  }
  const { data, error } = entrySchema.safeParse(json)
  return data ?? unreadable(`its "${error.issues[0]?.path.join('.')}" is wrong or missing`)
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

function unreadable(problem: string): Unreadable {
  return { kind: 'unreadable', problem }
}
