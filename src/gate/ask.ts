import { once } from 'node:events'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { channelWithoutCards, requestApproval, showCard } from '../host/asking.ts'
import type { Answer } from '../ledger/call.ts'
import { decide } from '../ledger/decide.ts'
import type { Mode } from '../ledger/entry.ts'
import type { Ledger } from '../store/ledger.ts'
import type { Store } from '../store/store.ts'
import { readAnswer, typedIn } from './card/answer.ts'
import { approvalReason, questionsOf, type Card } from './card/questions.ts'

export interface Asking {
  store: Store
  ledger: Ledger
  exec: ToolExecution
  card: Card
}

type Reply =
  | { kind: 'answer'; answer: Answer; text?: string }
  | { kind: 'timeout' }
  /** The user typed `/grants …` in place of an answer. */
  | { kind: 'command'; text: string }
  /** That way of asking was not there after all, which leaves this one. */
  | { kind: 'unavailable'; channel: Mode['channel'] }

/** Puts a question to the user. Undefined if it is withdrawn: by `interrupted`, or since it no longer needs an answer. */
export async function ask(asking: Asking, interrupted: AbortSignal): Promise<Reply | undefined> {
  const { store, card } = asking
  const { askTimeout } = card.context.settings
  const withdrawn = new AbortController()
  const signal = AbortSignal.any([interrupted, withdrawn.signal])
  const recheck = (): void => void (isMoot(asking) && withdrawn.abort())
  const isOurs = card.question.permission || card.question.budget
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

function isMoot({ ledger, card }: Asking): boolean {
  const { state, context } = ledger.situation(card.context.mode)
  return decide(card.request, state, context).kind !== 'ask'
}

async function prompt(asking: Asking, signal: AbortSignal): Promise<Reply> {
  const { store, ledger, card } = asking
  const { channel, policy } = card.context.mode
  // Only dsh's own prompt may answer another plugin's ask, so it carries our questions too.
  if (card.question.othersAsk || channel !== 'card') return promptByApproval(asking, signal)
  const items = await showCard(store.ctx, ledger.root, questionsOf(card), signal)
  if (items === 'unavailable') return { kind: 'unavailable', channel: channelWithoutCards(store.ctx, policy) }
  const text = typedIn(items)
  return /^\/grants(?!\S)/m.test(text)
    ? { kind: 'command', text }
    : { kind: 'answer', answer: readAnswer(items, card), text }
}

async function promptByApproval({ store, ledger, exec, card }: Asking, signal: AbortSignal): Promise<Reply> {
  const { permission, budget, othersAsk } = card.question
  const reasons = permission || budget ? { reason: approvalReason(card) } : othersAsk!
  // dsh's approval needs an open turn.
  const outcome = card.state.budget.running
    ? await requestApproval(store.ctx, ledger.root, exec, reasons, signal)
    : 'unavailable'
  if (outcome === 'unavailable') return { kind: 'unavailable', channel: 'none' }
  const no: Answer = othersAsk || permission ? { permission: 'deny' } : { budget: 'stop' }
  const yes: Answer = { permission: 'once', budget: budget ? 'more' : undefined }
  return { kind: 'answer', answer: { ...(outcome === 'allowed-once' ? yes : no), outcome } }
}
