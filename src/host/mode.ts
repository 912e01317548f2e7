import type { Context } from '@deepseek-ai/cordis'
import type { Session } from '@deepseek-ai/dsh-session'
import type { Mode } from '../ledger/entry.ts'
import type { Grants } from '../ledger/state.ts'
import { canShowCards, channelWithoutCards } from './asking.ts'
import { serviceOf } from './service.ts'
import { isSubagent } from './sessions.ts'

/** dsh's own helpers for the modes scan the whole log, so the session's overrides come from the fold. */
export function modeOf(ctx: Context, root: Session, overrides: Pick<Grants, 'sandbox' | 'policy'>): Mode {
  const sandbox = overrides.sandbox ?? serviceOf(ctx, 'sandboxPolicy')?.defaultMode
  // An orphan's own policy is dsh's pin on every subagent, which says nothing of the user's.
  if (isSubagent(root)) return { sandbox, policy: 'ask', channel: 'orphan' }
  const policy = overrides.policy ?? serviceOf(ctx, 'approval')?.config.policy ?? 'ask'
  if (isChat(ctx, root)) return { sandbox, policy, channel: 'chat' }
  if (canShowCards(ctx)) return { sandbox, policy, channel: 'card' }
  return { sandbox, policy, channel: channelWithoutCards(ctx, policy) }
}

export function isChat(ctx: Context, session: Session): boolean {
  try {
    return Boolean(serviceOf(ctx, 'wechatQueue')?.owns(session.id))
  } catch {
    // The channel's contract: if it throws, the session isn't one of its own.
    return false
  }
}
