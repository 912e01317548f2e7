import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'

/** Aborts each agent's `ralph` call, whose rounds would otherwise go on after a stop. */
const loops = new WeakMap<Agent, AbortController>()

/** Call in `tools/execute`, where a listener may give the body another signal. */
export function watchLoop(exec: ToolExecution): void {
  if (exec.name !== 'ralph' || !exec.agent) return
  const loop = new AbortController()
  loops.set(exec.agent, loop)
  Object.assign(exec, { signal: AbortSignal.any([exec.signal, loop.signal]) })
}

/** Ends the work that would prompt the agent, or its subagents, round after round. */
export function stopRounds(ctx: Context, agent: Agent): void {
  loops.get(agent)?.abort({ kind: 'user' })
  const goals = ctx.get('goals')
  const goal: { id: string; revision: number; phase: string } | undefined = goals?.get(agent)
  if (goal?.phase === 'active') goals.pause(agent, { id: goal.id, revision: goal.revision })
}
