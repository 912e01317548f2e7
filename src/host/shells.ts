import { existsSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { Analysis } from '../analysis/analyze.ts'
import { resolve } from '../analysis/paths.ts'
import { serviceOf } from './service.ts'
import { workspaceOf } from './sessions.ts'

type Call = Pick<ToolExecution, 'name' | 'arguments'>

/** The last line of a result, when the shell exited or timed out. */
const RESET = /The persistent \w+ shell was reset;[^\n]*$/

/** `[exit code: 1]` on 0.1, and `[Command finished with exit code 1]` on 0.2. */
const FAILED = /exit code:? [1-9]\d*\]$/

/**
 * Where each agent's persistent shells and terminals are; `null` for somewhere unknown. dsh has no query for that. They
 * end with their agent, so this is memory and not log: each decision records where its own call started.
 */
const shells = new WeakMap<Agent, Map<string, string | null>>()
/** Looking a tool up is slow, and an agent's preset is fixed once it has made a call. */
const keepsDirectory = new WeakMap<Agent, boolean>()

/** Where a call's relative paths start, or `null` if that can't be known. */
export function directoryOf(ctx: Context, agent: Agent, call: Call): string | null {
  const key = shellOf(ctx, agent, call)
  const known = key === undefined ? undefined : shells.get(agent)?.get(key)
  if (known !== undefined) return known
  if (call.name === 'terminal_send') return null
  // 0.1 has no such service. 0.2 goes back to the workspace when the directory is gone.
  const directory: string | undefined = serviceOf(ctx, 'workingDirectory')?.get(agent.session)
  return directory !== undefined && existsSync(directory) ? directory : workspaceOf(agent.session)
}

/** Notes where a call whose body ran has left its shell. */
export function followShell(
  ctx: Context,
  agent: Agent,
  call: Call,
  analysis: Analysis,
  result: ToolExecutionResult,
): void {
  const { place, directory, directoryOnFailure, arguments: given } = analysis
  const start = place.directory === undefined ? place.workspace : place.directory
  const places = shells.get(agent) ?? new Map<string, string | null>()
  shells.set(agent, places)
  if (call.name === 'terminal_open' && !result.isError) {
    const { sessionId } = result.value as { sessionId: string }
    places.set(sessionId, start && resolve(start, String(given.cwd ?? '.'), place))
  }
  const key = shellOf(ctx, agent, call)
  if (analysis.kind === 'shell') keepsDirectory.set(agent, key !== undefined)
  if (key === undefined) return
  const text = result.content.findLast(block => block.type === 'text')?.text ?? ''
  const isTerminal = call.name === 'terminal_send'
  const wasReset = !isTerminal && (result.isError ? result.error.info?.code === 'ABORTED' : RESET.test(text))
  const moved = FAILED.test(text) ? directoryOnFailure : directory
  // A terminal reports no exit code, so a folder that isn't there is the only sign of a `cd` that failed.
  const isLost = result.isError || (isTerminal && typeof moved === 'string' && !existsSync(moved))
  if (wasReset) places.delete(key)
  else places.set(key, isLost ? null : moved === undefined ? start : moved)
}

/** The shell that keeps its directory has the usual one's name, but takes no `workdir`. */
function shellOf(ctx: Context, agent: Agent, { name, arguments: given }: Call): string | undefined {
  if (name === 'terminal_send') return String(Object(given).sessionId)
  if (name !== 'bash' && name !== 'pwsh') return undefined
  const takesNoWorkdir = (): boolean =>
    !('workdir' in Object(ctx.tools.get(name, agent)?.parameters.properties ?? { workdir: '' }))
  return (keepsDirectory.get(agent) ?? takesNoWorkdir()) ? name : undefined
}
