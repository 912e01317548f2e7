import { once } from 'node:events'
import { channelWithoutCards, requestApproval, showCard } from '../host/asking.ts'
import type { Answer } from '../ledger/call.ts'
import { decide } from '../ledger/decide.ts'
import type { Mode } from '../ledger/entry.ts'
import type { Asking } from './call-view.ts'
import { approvalReason, cardFor, readAnswer } from './card.ts'

type Reply =
  | { kind: 'answer'; answer: Answer }
  | { kind: 'timeout' }
  /** That way of asking was not there after all, which leaves this one. */
  | { kind: 'unavailable'; channel: Mode['channel'] }

/** Puts a question to the user. Undefined if it is withdrawn: by `interrupted`, or since it no longer needs an answer. */
export async function ask(asking: Asking, interrupted: AbortSignal): Promise<Reply | undefined> {
  const { store, question } = asking
  const { askTimeout } = store.config.settings()
  const withdrawn = new AbortController()
  const signal = AbortSignal.any([interrupted, withdrawn.signal])
  const recheck = (): void => void (isMoot(asking) && withdrawn.abort())
  const isOurs = question.permission || question.budget
  const timer = askTimeout && isOurs ? setTimeout(() => withdrawn.abort('timeout'), askTimeout * 1000) : undefined
  store.events.on('change', recheck)
  try {
    // A provider that ignores the signal must not hold the call, nor its late answer count.
    const reply = await Promise.race([prompt(asking, signal), once(signal, 'abort').then(() => undefined)])
    if (!signal.aborted) return reply
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    clearTimeout(timer)
    store.events.off('change', recheck)
  }
  return withdrawn.signal.reason === 'timeout' ? { kind: 'timeout' } : undefined
}

function isMoot({ ledger, request, channel }: Asking): boolean {
  const { state, context } = ledger.situation(channel)
  return decide(request, state, context).kind !== 'ask'
}

async function prompt(asking: Asking, signal: AbortSignal): Promise<Reply> {
  const { store, ledger, question, channel = ledger.mode.channel } = asking
  // Only dsh's own prompt may answer another plugin's ask, so it carries our questions too.
  if (question.othersAsk || channel !== 'card') return promptByApproval(asking, signal)
  const items = await showCard(store.ctx, ledger.root, cardFor(asking), signal)
  if (items === 'unavailable')
    return { kind: 'unavailable', channel: channelWithoutCards(store.ctx, ledger.mode.policy) }
  return { kind: 'answer', answer: readAnswer(items, question, store.config.settings()) }
}

async function promptByApproval(asking: Asking, signal: AbortSignal): Promise<Reply> {
  const { store, ledger, exec, question } = asking
  const { permission, budget, othersAsk } = question
  const reasons = permission || budget ? { reason: approvalReason(asking) } : othersAsk!
  // dsh's approval needs an open turn.
  const outcome = ledger.budget.running
    ? await requestApproval(store.ctx, ledger.root, exec, reasons, signal)
    : 'unavailable'
  if (outcome === 'unavailable') return { kind: 'unavailable', channel: 'none' }
  const no: Answer = othersAsk || permission ? { permission: 'deny' } : { budget: 'stop' }
  const yes: Answer = { permission: 'once', budget: budget ? 'more' : undefined }
  return { kind: 'answer', answer: { ...(outcome === 'allowed-once' ? yes : no), outcome } }
}
