import type { SessionEvent } from '@deepseek-ai/dsh-session'
import type { Call } from '../analysis/types.ts'

/** `call` is a function, since arguments can be large and are seldom needed twice. */
export type CallEvent = { kind: 'start'; callId: string; tool: string; call(): Call } | { kind: 'end'; callId: string }

interface SubCall {
  subCallId: string
  name: string
  arguments: unknown
}

/** What one of dsh's events says about a tool call. Log format 3 renamed the events of `run_code`'s sub-calls. */
export function callEventOf(event: SessionEvent): CallEvent | undefined {
  if (event.type === 'tool/call') {
    const { callId, name: tool, arguments: text } = event.data
    return { kind: 'start', callId, tool, call: () => ({ tool, arguments: parseArguments(text) }) }
  }
  if (event.type === 'tool/result') return { kind: 'end', callId: event.data.message.source.callId }
  if (!/^tool\/(code|ptc)-dispatch/.test(event.type)) return undefined
  const { subCallId: callId, name: tool, arguments: given } = event.data as unknown as SubCall
  if (!event.type.endsWith('-start')) return { kind: 'end', callId }
  return { kind: 'start', callId, tool, call: () => ({ tool, arguments: given }) }
}

/** dsh's codes for a call that was cancelled before the gate, or whose result it made up after a crash. */
const UNFINISHED = ['ABORTED_BEFORE_DISPATCH', 'TOOL_NOT_STARTED', 'TOOL_OUTCOME_UNKNOWN']

/** Whether an event that ends a call says that the call need not have come as far as the gate. */
export function endsUnfinished({ data }: SessionEvent): boolean {
  return UNFINISHED.includes((data as { error?: { code?: string } }).error?.code ?? '')
}

/** dsh hands a tool the model's raw text when it isn't JSON. */
function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text || '{}')
  } catch {
    return text
  }
}
