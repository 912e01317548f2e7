import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'

const NEVER_GATED = ['ABORTED_BEFORE_DISPATCH', 'UNKNOWN_TOOL']

/** The shell that keeps its directory has the usual one's name, but takes no `workdir`. */
export function keepsDirectory(ctx: Context, exec: ToolExecution): boolean {
  const tool = ctx.tools.get(exec.name, exec.agent)
  return tool !== undefined && !('workdir' in Object(tool.parameters.properties))
}

export function toolNamesOf(ctx: Context, agent: Agent): string[] {
  return ctx.tools.schemas(agent).map(tool => tool.name)
}

/** Whether a call that the gate never saw was refused by a listener ahead of it, rather than by dsh beforehand. */
export function wasRefusedByListener(exec: ToolExecution, result: ToolExecutionResult): boolean {
  return result.isError && exec.arguments !== undefined && !NEVER_GATED.includes(result.error.info?.code ?? '')
}

/** dsh flushes the caller's own log before a top-level call's body, and no other. */
export function flushesBeforeBody(exec: ToolExecution, log: object): boolean {
  return exec.parent === undefined && exec.agent?.session === log
}
