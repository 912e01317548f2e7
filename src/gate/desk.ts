import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { pauseGoal } from '../host/goals.ts'
import { budgetEntry } from '../ledger/budget.ts'
import type { Allowance, Decision, Question } from '../ledger/decide.ts'
import type { Ledger } from '../store/ledger.ts'
import type { GatedCall, Outcome } from './call.ts'
import type { Refused } from './denial.ts'
import { asQuestion, canPromptForOther, prompt, type OthersAsk, type Reply } from './prompt.ts'

/** What the user has agreed to so far, for one call. */
interface Agreed {
  question: Question
  outcome?: string
}

/** Where calls wait for the user: one card at a time for each root session. */
export class Desk {
  readonly #busy = new Set<Ledger>()
  readonly #closed = new AbortController()

  /** Takes every open card away. */
  close(): void {
    this.#closed.abort()
  }

  get closed(): boolean {
    return this.#closed.signal.aborted
  }

  /** Decides the call anew after every answer and every change to the ledger, until nothing is left to ask. */
  async settle(call: GatedCall, first: Decision, othersAsk?: OthersAsk): Promise<Outcome> {
    const { ledger, ledgers } = call
    const signal = AbortSignal.any([call.exec.signal, this.#closed.signal])
    let agreed: Agreed | undefined
    for (let decision = first; ; decision = call.decide()) {
      if (decision.verdict === 'deny') return call.deny(decision)
      const question = leftToAsk(asQuestion(decision), agreed)
      const other = agreed ? undefined : othersAsk
      if (!other && !isOpen(question)) return call.allow(allowanceOf(question, agreed, othersAsk), agreed?.outcome)
      if (other && !canPromptForOther(call)) return call.deny({ by: 'unattended', cause: whyNotForOther(call), reason: other.reason })

      if (this.#busy.has(ledger)) {
        await once(ledgers.events, 'change', { signal }).catch(() => {})
        if (signal.aborted) return this.interrupt(call)
        continue
      }
      this.#busy.add(ledger)
      try {
        const reply = await ask(call, question, other, signal, agreed)
        if (signal.aborted) return await this.interrupt(call)
        const refused = reply && applyReply(call, question, reply)
        if (refused) return call.deny(refused)
        if (reply && reply !== 'timeout') agreed = { question: question.permission ? question : agreed?.question ?? question, outcome: reply.outcome }
      } finally {
        this.#busy.delete(ledger)
        ledgers.events.emit('change')
      }
    }
  }

  async interrupt(call: GatedCall): Promise<Outcome> {
    if (!this.closed) return call.deny({ by: 'user', cause: 'cancelled' })
    const outcome = call.deny({ by: 'error', cause: 'unloaded' })
    // On a reload, the agent's next call must not slip through before the new gate is up.
    await sleep(0)
    return outcome
  }
}

/** Shows the card until it is answered, times out, or is no longer needed. Undefined: decide again. */
async function ask(
  call: GatedCall,
  question: Question,
  other: OthersAsk | undefined,
  interrupted: AbortSignal,
  agreed?: Agreed,
): Promise<Reply | 'timeout' | undefined> {
  const { events, settings } = call.ledgers
  const withdrawn = new AbortController()
  const signal = AbortSignal.any([interrupted, withdrawn.signal])
  const recheck = (): void => {
    if (!other && isMoot(call, agreed)) withdrawn.abort()
  }
  const timer = settings.askTimeout && isOpen(question) ? setTimeout(() => withdrawn.abort('timeout'), settings.askTimeout * 1000) : undefined
  if (isOpen(question)) call.noteCard({ permission: question.permission !== undefined, budget: question.budget })
  events.on('change', recheck)
  try {
    // A provider that ignores the signal must not hold the call, nor its late answer count.
    const reply = await Promise.race([prompt(call, question, other, signal), once(signal, 'abort').then(() => undefined)])
    if (!signal.aborted) return reply
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    clearTimeout(timer)
    events.off('change', recheck)
  }
  return withdrawn.signal.reason === 'timeout' ? 'timeout' : undefined
}

function isMoot(call: GatedCall, agreed?: Agreed): boolean {
  try {
    const decision = call.decide()
    return decision.verdict !== 'ask' || !isOpen(leftToAsk(decision, agreed))
  } catch {
    // The fault belongs to this call, not to whoever changed the ledger: it comes up again when the call is decided.
    return true
  }
}

/** Writes what the answer grants or does to the budget, and returns the refusal if it is one. */
function applyReply(call: GatedCall, question: Question, reply: Reply | 'timeout'): Refused | undefined {
  const { ledger, settings } = call
  const { permission, budget, typed, outcome }: Reply = reply === 'timeout' ? { budget: question.budget ? 'stop' : undefined } : reply
  if (permission === 'session' || permission === 'workspace') {
    ledger.grant(question.permission?.offers ?? [], permission, call.exec.callId)
  }
  if (budget === 'more') ledger.append(budgetEntry('extended', 'card', settings.hardLimit))
  if (budget === 'rest') ledger.append(budgetEntry('released', 'card'))
  if (budget === 'stop') {
    ledger.append(budgetEntry('stopped', 'card'))
    pauseGoal(call.ledgers.ctx, ledger.root)
  }
  const rule = question.permission?.rule
  if (reply === 'timeout') return { by: 'unattended', cause: 'timeout', rule }
  if (budget === 'stop') return { by: 'user', cause: 'stop', rule, typed, outcome }
  return permission === 'deny' ? { by: 'user', cause: 'denied', rule, typed, outcome } : undefined
}

/** An answer covers what its card showed. If a revoke has uncovered more since, that is asked anew. */
function leftToAsk(question: Question, agreed?: Agreed): Question {
  const shown = agreed?.question.permission?.offers.map(offer => JSON.stringify(offer))
  const covered = shown && (shown.length === 0 || question.permission?.offers.every(offer => shown.includes(JSON.stringify(offer))))
  return covered ? { ...question, permission: undefined } : question
}

function isOpen(question: Question): boolean {
  return question.permission !== undefined || question.budget
}

function allowanceOf({ ifAgreed }: Question, agreed?: Agreed, othersAsk?: OthersAsk): Allowance {
  if (!agreed) return ifAgreed
  const { permission } = agreed.question
  return { ...ifAgreed, by: othersAsk ? 'other' : 'user', rule: permission?.rule ?? ifAgreed.rule }
}

function whyNotForOther({ setting, subagent }: GatedCall): Refused['cause'] {
  if (subagent !== undefined) return 'other-ask'
  return setting.policy === 'never' ? 'policy-never' : 'nobody'
}
