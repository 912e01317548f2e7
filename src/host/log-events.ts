import type { SessionEvent, SessionHeader } from '@deepseek-ai/dsh-session'
import * as z from 'zod'

const source = z.object({ kind: z.string() })
const turn = z.object({ turn: z.number() })
const subCall = z.object({ subCallId: z.string(), name: z.string() })

/** The fields that we read of dsh's events. dsh checks them for a live session; nobody has for a file. */
const NEEDS = new Map<string, z.ZodType>(
  Object.entries({
    'turn/start': turn,
    'turn/end': turn,
    'user/message': z.object({ source, content: z.array(z.object({})) }),
    'agent/inbox/spliced': z.object({ inserted: z.array(z.object({ source })) }),
    'approval/asked': z.object({ id: z.string(), toolName: z.string(), reason: z.string().optional() }),
    'approval/decided': z.object({ id: z.string(), outcome: z.string() }),
    'tool/call': z.object({ callId: z.string(), name: z.string() }),
    'tool/result': z.object({ message: z.object({ source: z.object({ callId: z.string() }) }) }),
    'tool/code-dispatch-start': subCall,
    'tool/code-dispatch': subCall,
    'tool/ptc-dispatch-start': subCall,
    'tool/ptc-dispatch': subCall,
  }).map(([type, schema]) => [type, z.compile(schema)]),
)

const header = z.object({
  type: z.literal('session'),
  id: z.string(),
  createdAt: z.number(),
  cwd: z.string().optional(),
})

export function isHeader(stored: unknown): stored is SessionHeader {
  return header.safeParse(stored).success
}

/** Format 0 packs a model's streamed chunks into rows that have `time0` for a time. */
export function isEvent(stored: unknown): stored is SessionEvent {
  const { type, time, time0, data } = Object(stored)
  if (typeof type !== 'string' || typeof (time ?? time0) !== 'number' || !data) return false
  return NEEDS.get(type)?.safeParse(data).success ?? true
}

/** How many events a fork copied from its parent. Later formats leave that to a mark, the last of its kind. */
export function inheritedCountIn(stored: SessionHeader): number | 'marked' {
  const { seedLength = 0, isSeeded } = stored as { seedLength?: number; isSeeded?: boolean }
  return isSeeded ? 'marked' : seedLength
}

export function marksInheritance(event: SessionEvent): boolean {
  return event.type === 'session/end-seed' && 'inherited' in event.data
}
