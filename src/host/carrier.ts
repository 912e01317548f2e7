// dsh refuses to reopen a log that holds an event type it doesn't know, so entries ride in two events of its own that
// nothing in dsh reads. Its migrations refuse any other shape than the ones below.
import type { Session } from '@deepseek-ai/dsh-session'
import { decode, encode } from '../ledger/codec.ts'
import type { Entry, Unreadable } from '../ledger/entry.ts'

export const HANDLER_ID = 'dsh-grant-ledger'

export const CARRIER_EVENT = 'hook/result'

/**
 * An event that names a turn reopens it in the web client, which then hides every later slash command in it. This one
 * names none, and carries the entries that come between turns. It only records a request, and sends none.
 */
export const IDLE_CARRIER_EVENT = 'web/deepseek-search-llm-request'

type LogEvent = { type: string; data?: unknown }

export interface Carrier {
  turn: number
  point: string
  handlerId: string
  decision: string
  durationMs: number
  stderrSummary?: string
}

interface IdleCarrier {
  endpoint: string
  apiVersion: string
  body: {
    model: string
    max_tokens: number
    messages: { role: 'user'; content: { type: 'text'; text: string }[] }[]
    tools: { type: string; name: string; max_uses: number }[]
  }
}

// Declared by dsh packages that a profile need not have.
declare module '@deepseek-ai/dsh-session/types' {
  interface SessionEventMap {
    [CARRIER_EVENT]: Carrier
    [IDLE_CARRIER_EVENT]: IdleCarrier
  }
}

/** `turn` is dsh's latest turn, which is still open if `running`. */
export function appendEntry(
  session: Session,
  entry: Entry,
  { turn, running }: { turn: number; running: boolean },
): void {
  if (running) session.append(CARRIER_EVENT, toCarrier(entry, turn))
  else session.append(IDLE_CARRIER_EVENT, toIdleCarrier(entry))
}

/** The entry that a log event carries, as text. Undefined for any event of dsh's own, or of another plugin. */
export function carriedText({ type, data }: LogEvent): string | undefined {
  const carrier = data as Partial<Carrier & IdleCarrier> | undefined
  if (type === CARRIER_EVENT && carrier?.handlerId === HANDLER_ID) return carrier.stderrSummary ?? ''
  if (type !== IDLE_CARRIER_EVENT || carrier?.endpoint !== HANDLER_ID) return undefined
  return carrier.body?.messages?.[0]?.content?.[0]?.text ?? ''
}

export function entryOf(event: LogEvent): Entry | Unreadable | undefined {
  const text = carriedText(event)
  return text === undefined ? undefined : decode(text)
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

function toIdleCarrier(entry: Entry): IdleCarrier {
  return {
    endpoint: HANDLER_ID,
    apiVersion: `grant-ledger/${entry.kind}`,
    body: {
      model: 'none',
      max_tokens: 1,
      messages: [{ role: 'user', content: [{ type: 'text', text: encode(entry) }] }],
      tools: [{ type: 'web_search_20250305', name: 'web_search', max_uses: 1 }],
    },
  }
}
