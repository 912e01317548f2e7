import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { ApprovalOutcome } from '@deepseek-ai/dsh-user-approval'
import type { AskUserQuestionAnswerItem, AskUserQuestionItem } from '@deepseek-ai/dsh-user-questions'
import type { Mode } from '../ledger/entry.ts'
import { peek } from './services.ts'

/** dsh has no query for this, and the budget must know before it tells the model to ask. */
export function canShowCards(ctx: Context): boolean {
  const questions = peek(ctx, 'userQuestions') as { provider?: unknown } | undefined
  // The one provider of 0.1 is any number of listeners by 0.2.
  return (
    questions !== undefined && (questions.provider !== undefined || countListeners(ctx, 'user-questions/request') > 0)
  )
}

/** How the user can be reached where no card can be shown. */
export function channelWithoutCards(ctx: Context, policy: Mode['policy']): 'approval' | 'none' {
  if (policy !== 'ask' || peek(ctx, 'approval') === undefined) return 'none'
  // One of the listeners is `answerEscalations`.
  return countListeners(ctx, 'approval/request') > 1 ? 'approval' : 'none'
}

/** A dismissed card has no answers. `unavailable`: there was nobody to show it to. */
export async function showCard(
  ctx: Context,
  agent: Agent,
  questions: AskUserQuestionItem[],
  signal: AbortSignal,
): Promise<AskUserQuestionAnswerItem[] | 'unavailable'> {
  try {
    return (await ctx.get('userQuestions')?.ask({ questions, agent, signal }))?.answers ?? 'unavailable'
  } catch (error) {
    const { code } = error as { code?: string }
    if (code === 'ASK_CANCELLED') return []
    if (code === 'NO_PROVIDER') return 'unavailable'
    throw error
  }
}

/** Asks as the tool runtime does for a listener's `ask`. `prompt` holds that decision's reasons. */
export async function requestApproval(
  ctx: Context,
  agent: Agent,
  exec: ToolExecution,
  prompt: { reason?: string },
  signal: AbortSignal,
): Promise<ApprovalOutcome> {
  const request = { ...prompt, agent, toolName: exec.name, callId: exec.callId, signal }
  return (await ctx.get('approval')?.request(request)) ?? 'unavailable'
}

/** Answers the prompt that a tool's body raises for a sandbox escalation, if the gate has cleared it to that mode. */
export function answerEscalations(
  ctx: Context,
  clearedMode: (agent: Agent, callId?: string) => string | undefined,
): void {
  ctx.on(
    'approval/request',
    async ({ agent, callId, reason }, next) => {
      const mode = clearedMode(agent, callId)
      return mode !== undefined && reason?.startsWith(`escalate sandbox to ${mode}:`) ? 'allowed-once' : next()
    },
    { prepend: true },
  )
}

function countListeners(ctx: Context, event: string): number {
  return ctx.events._hooks[event]?.length ?? 0
}
