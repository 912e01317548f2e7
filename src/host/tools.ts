import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { eventsOf } from './sessions.ts'

/** The errors by which dsh says that it never started a tool's work. */
const NEVER_STARTED = new Map<string | undefined, 'cancelled' | 'other'>([
  ['ABORTED_BEFORE_DISPATCH', 'cancelled'],
  ['UNKNOWN_TOOL', 'other'],
  ['INVALID_ARGS', 'other'],
])
/** A tool settles an escalation before it acts, and these errors have no code. Under `never`, no listener is asked. */
const ILL_FORMED = /^(invalid (escalation|justification):|sandbox escalation to "[\w-]+" is not strictly wider)/
const UNAPPROVED = /^(the user rejected escalating|sandbox escalation to "[\w-]+" requires approval)/

export function toolNamesOf(ctx: Context, agent: Agent): string[] {
  return ctx.tools.schemas(agent).map(tool => tool.name)
}

export function whyNeverStarted(result: ToolExecutionResult): 'cancelled' | 'approval' | 'other' | undefined {
  if (!result.isError) return undefined
  const { message, info } = result.error
  return UNAPPROVED.test(message) ? 'approval' : ILL_FORMED.test(message) ? 'other' : NEVER_STARTED.get(info?.code)
}

/** Whether a call that the gate never saw was denied by a listener ahead of it, rather than by dsh beforehand. */
export function wasDeniedByListener(exec: ToolExecution, result: ToolExecutionResult): boolean {
  return result.isError && exec.arguments !== undefined && !whyNeverStarted(result)
}

/** A sub-call is also aborted when its `run_code` program ends or times out. A turn's cancel gives a reason with a kind. */
export function whyAborted({ parent, signal }: ToolExecution): 'cancelled' | 'abandoned' {
  return parent === undefined || 'kind' in Object(signal.reason) ? 'cancelled' : 'abandoned'
}

/** How many calls the model made after this one in the same step. dsh brings them to the gate one at a time. */
export function callsAfter({ agent, callId }: ToolExecution): number {
  const message = agent && eventsOf(agent.session).findLast(event => event.type === 'assistant/message')
  const calls = message?.data.message.content.filter(block => block.type === 'tool-call') ?? []
  return Math.max(
    0,
    calls.toReversed().findIndex(call => call.id === callId),
  )
}
