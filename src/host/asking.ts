import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { ApprovalOutcome } from '@deepseek-ai/dsh-user-approval'
import type { AskUserQuestionAnswerItem, AskUserQuestionItem } from '@deepseek-ai/dsh-user-questions'
import type { Mode } from '../ledger/entry.ts'
import { serviceOf } from './service.ts'

/** dsh has no query for this, and the budget must know before it tells the model to ask. */
export function canShowCards(ctx: Context): boolean {
  const questions = serviceOf(ctx, 'userQuestions') as { provider?: unknown } | undefined
  // The one provider of 0.1 is any number of listeners by 0.2.
  return (
    questions !== undefined && (questions.provider !== undefined || countListeners(ctx, 'user-questions/request') > 0)
  )
}

/** How the user can be reached where no card can be shown. */
export function channelWithoutCards(ctx: Context, policy: Mode['policy']): 'approval' | 'none' {
  if (policy !== 'ask' || serviceOf(ctx, 'approval') === undefined) return 'none'
  // One of the listeners is the gate's own.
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
    return (
      (await serviceOf(ctx, 'userQuestions')?.ask({ questions: withoutUndefined(questions), agent, signal }))
        ?.answers ?? 'unavailable'
    )
  } catch (error) {
    const { code } = error as { code?: string }
    if (code === 'ASK_CANCELLED') return []
    if (code === 'NO_PROVIDER') return 'unavailable'
    throw error
  }
}

/** Asks as the tool runtime does for a listener's `ask`. */
export async function requestApproval(
  ctx: Context,
  agent: Agent,
  exec: ToolExecution,
  { reason, displayReason }: { reason?: string; displayReason?: object },
  signal: AbortSignal,
): Promise<ApprovalOutcome> {
  const request = {
    ...withoutUndefined({ reason, displayReason }),
    agent,
    toolName: exec.name,
    callId: exec.callId,
    signal,
  }
  return (await serviceOf(ctx, 'approval')?.request(request)) ?? 'unavailable'
}

/** 0.2 won't send a browser any request that holds an undefined value. */
function withoutUndefined<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value))
}

function countListeners(ctx: Context, event: string): number {
  return ctx.events._hooks[event]?.length ?? 0
}
