import type { PreToolDecision } from '@deepseek-ai/dsh-tools'
import { channelWithoutCards, requestApproval, showCard } from '../host/asking.ts'
import type { Question } from '../ledger/decide.ts'
import { maskSecrets } from '../rules/index.ts'
import { printable } from '../printable.ts'
import type { GatedCall } from './call.ts'
import { askerOf } from './call-view.ts'
import { cardFor, readAnswer, reasonsFor, type Answer } from './card.ts'
import { MESSAGES } from '../messages/index.ts'
import type { Cause } from '../messages/en/gate.ts'

/** Another plugin's wish that the call be approved. */
export type OthersAsk = Extract<PreToolDecision, { kind: 'ask' }>

export interface Reply extends Answer {
  /** How dsh's approval ended, if that is what asked. */
  outcome?: string
  timedOut?: boolean
}

/** Asks once, on our card or through dsh's approval. Undefined if that way of asking turned out not to be there. */
export async function prompt(
  call: GatedCall,
  question: Question,
  other: OthersAsk | undefined,
  signal: AbortSignal,
): Promise<Reply | undefined> {
  // Only dsh's own prompt may answer another plugin's ask, so it carries our questions too.
  if (other || call.setting.channel !== 'card') return promptByApproval(call, question, other, signal)
  const { ctx } = call.ledgers
  const items = await showCard(ctx, call.ledger.root, cardFor(call, question), signal)
  if (items !== 'unavailable') return readAnswer(items, question, call.settings)
  call.channel = channelWithoutCards(ctx, call.setting.policy)
  return undefined
}

/** dsh rejects a subagent's request, and any under the policy `never`, in the user's name. */
export function whyOthersCannotAsk({ subagent, setting }: GatedCall): Cause | undefined {
  if (subagent !== undefined) return 'other-ask'
  if (setting.policy === 'never') return 'policy-never'
  return setting.channel === 'none' ? 'nobody' : undefined
}

async function promptByApproval(
  call: GatedCall,
  question: Question,
  other: OthersAsk | undefined,
  signal: AbortSignal,
): Promise<Reply | undefined> {
  const { ledger, exec } = call
  const { kind: _kind, ...othersReasons } = other ?? { kind: 'ask' }
  const reasons = [other?.reason, ...ownReasons(call, question)].filter(Boolean)
  const asked = question.permission || question.budget ? { reason: reasons.join(' ') } : othersReasons
  // dsh's approval needs an open turn, which the root of a background subagent may not have.
  const outcome = ledger.budget.running
    ? await requestApproval(call.ledgers.ctx, ledger.root, exec, asked, signal)
    : 'unavailable'
  if (outcome === 'unavailable') {
    call.channel = call.subagent && !ledger.budget.running ? 'orphan' : 'none'
    return undefined
  }
  if (outcome === 'allowed-once') return { outcome, permission: 'once', budget: question.budget ? 'more' : undefined }
  return other || question.permission ? { outcome, permission: 'deny' } : { outcome, budget: 'stop' }
}

/** dsh logs the reason, so it holds the masked summary and not the whole call. */
function ownReasons(call: GatedCall, { permission, budget, ifAgreed }: Question): (string | false | undefined)[] {
  const { settings, exec, analysis } = call
  const text = MESSAGES[settings.locale].gate
  return [
    askerOf(call, text, label => JSON.stringify(maskSecrets(label))),
    `${exec.name} ${printable(analysis?.summary ?? '')}:`,
    ifAgreed.escalation && text.permission.escalation(ifAgreed.escalation),
    ...(permission ? reasonsFor(permission, text) : []),
    budget && text.budget.approvalHint(settings.hardLimit),
    budget && settings.askReason,
  ]
}
