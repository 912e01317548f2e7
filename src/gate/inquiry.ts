import { once } from 'node:events'
import { pauseGoal } from '../host/goals.ts'
import { budgetEntry } from '../ledger/budget.ts'
import type { Allowance, Decision, Permission, Question } from '../ledger/decide.ts'
import type { GatedCall } from './call.ts'
import type { Refused } from './denial.ts'
import { prompt, whyOthersCannotAsk, type OthersAsk, type Reply } from './prompt.ts'

/** What the user is asked about one call, and has agreed to so far. */
export class Inquiry {
  /** How dsh's approval ended, if that is what asked. */
  outcome?: string
  readonly #call: GatedCall
  readonly #othersAsk?: OthersAsk
  #agreed = false
  #permitted?: Permission

  constructor(call: GatedCall, othersAsk?: OthersAsk) {
    this.#call = call
    this.#othersAsk = othersAsk
  }

  /** What is left of a decision, given the answers so far. */
  next(decision: Decision): Allowance | Question | (Refused & { verdict: 'deny' }) {
    if (decision.verdict === 'deny') return decision
    const question: Question =
      decision.verdict === 'ask' ? decision : { verdict: 'ask', budget: false, ifAgreed: decision }
    const permission = question.permission && !this.#isPermitted(question.permission) ? question.permission : undefined
    const other = this.#pendingOther()
    const cause = other && whyOthersCannotAsk(this.#call)
    if (cause) return { verdict: 'deny', by: 'other', cause, reason: other.reason }
    if (permission || question.budget || other) return { ...question, permission }

    const { ifAgreed } = question
    if (!this.#agreed) return ifAgreed
    return { ...ifAgreed, by: this.#othersAsk ? 'other' : 'user', rule: this.#permitted?.rule ?? ifAgreed.rule }
  }

  /** Asks until the user answers or the time is up. Undefined if the question is withdrawn first. */
  async ask(question: Question, interrupted: AbortSignal): Promise<Reply | undefined> {
    const { events, settings } = this.#call.ledgers
    const withdrawn = new AbortController()
    const signal = AbortSignal.any([interrupted, withdrawn.signal])
    const recheck = (): void => void (this.#isMoot() && withdrawn.abort())
    let timer: NodeJS.Timeout | undefined
    if (question.permission || question.budget) {
      this.#call.noteCard({ permission: question.permission !== undefined, budget: question.budget })
      if (settings.askTimeout) timer = setTimeout(() => withdrawn.abort('timeout'), settings.askTimeout * 1000)
    }
    events.on('change', recheck)
    try {
      // A provider that ignores the signal must not hold the call, nor its late answer count.
      const aborted = once(signal, 'abort').then(() => undefined)
      const reply = await Promise.race([prompt(this.#call, question, this.#pendingOther(), signal), aborted])
      if (!signal.aborted) return reply
    } catch (error) {
      if (!signal.aborted) throw error
    } finally {
      clearTimeout(timer)
      events.off('change', recheck)
    }
    return withdrawn.signal.reason === 'timeout'
      ? { timedOut: true, budget: question.budget ? 'stop' : undefined }
      : undefined
  }

  /** Writes what a reply grants or does to the budget, and returns the refusal if it is one. */
  take(question: Question, { permission, budget, typed, outcome, timedOut }: Reply): Refused | undefined {
    const { ledger, ledgers, settings, exec } = this.#call
    if (permission === 'session' || permission === 'workspace') {
      ledger.grant(question.permission?.offers ?? [], permission, exec.callId)
    }
    if (budget === 'more') ledger.append(budgetEntry('extended', 'card', settings.hardLimit))
    if (budget === 'rest') ledger.append(budgetEntry('released', 'card'))
    if (budget === 'stop') {
      ledger.append(budgetEntry('stopped', 'card'))
      pauseGoal(ledgers.ctx, ledger.root)
    }

    const rule = question.permission?.rule
    if (timedOut) return { by: 'unattended', cause: 'timeout', rule }
    const cause = budget === 'stop' ? 'stop' : permission === 'deny' ? 'denied' : undefined
    if (cause) return { by: this.#pendingOther() ? 'other' : 'user', cause, rule, typed, outcome }
    this.#agreed = true
    this.#permitted = question.permission ?? this.#permitted
    this.outcome = outcome
    return undefined
  }

  #pendingOther(): OthersAsk | undefined {
    return this.#agreed ? undefined : this.#othersAsk
  }

  /** An answer covers what its card showed. If a revoke has uncovered more since, that is asked anew. */
  #isPermitted({ offers }: Permission): boolean {
    const shown = this.#permitted?.offers.map(offer => JSON.stringify(offer))
    return shown !== undefined && (shown.length === 0 || offers.every(offer => shown.includes(JSON.stringify(offer))))
  }

  #isMoot(): boolean {
    try {
      return this.next(this.#call.decide()).verdict !== 'ask'
    } catch {
      // The fault is this call's, not that of whoever changed the ledger: it comes up again when the call is decided.
      return true
    }
  }
}
