import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'

export function pauseGoal(ctx: Context, agent: Agent): void {
  const goals = ctx.get('goals')
  const goal: { id: string; revision: number; phase: string } | undefined = goals?.get(agent)
  if (goal?.phase === 'active') goals.pause(agent, { id: goal.id, revision: goal.revision })
}
