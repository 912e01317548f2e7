import type { Answer, Question, Request } from '../../ledger/call.ts'
import type { BudgetEntry, CardEntry, DecisionEntry, Fact, Mode } from '../../ledger/entry.ts'
import type { RepositoryPolicy, Settings } from '../../ledger/settings.ts'
import type { Situation } from '../../ledger/state.ts'
import { step, type Happening, type Next } from '../../ledger/step.ts'
import { evolve, newSession } from '../../projection/index.ts'
import { groundsOf, type Grounds } from '../../ledger/grounds.ts'
import type { Moment } from './moments.ts'

type CallMoment = Moment & { kind: 'call' }

/** A call that has had its first entry. With no `question`, nothing is left to ask the user. */
interface Open {
  request: Request
  question?: Question
  decision?: DecisionEntry
}

const BUDGET_ANSWERS: Partial<Record<BudgetEntry['action'], Answer['budget']>> = {
  extended: 'more',
  released: 'rest',
  stopped: 'stop',
}
/** No config bears on how these calls ended. */
const INTERRUPTIONS = ['cancelled', 'abandoned', 'other', 'unloaded', 'error', 'policy-file']

/**
 * The engine on a past session, under other settings, with a scripted user. The user writes, grants and revokes as they
 * really did, gives the same answer to the same question, and answers a new one with `Allow once` or `Allow N more`.
 */
export class WhatIf {
  cards = 0
  situation: Situation
  readonly #open = new Map<string, Open>()
  /** Each call's latest decision here, until the call is found to have been blocked. */
  readonly #decisions = new Map<string, DecisionEntry>()
  /** The user's real answer to the budget question on the card that is open. */
  #budgetAnswer: Answer['budget']

  constructor(settings: Settings, policy?: RepositoryPolicy) {
    const { state, context } = newSession(settings)
    this.situation = { state, context: { ...context, policy } }
  }

  /** For a call's first entry, returns what the gate would have done on meeting it, if config bears on that. */
  take(moment: Moment): Grounds | undefined {
    if (moment.kind === 'call') return this.#takeCall(moment)
    if (moment.kind === 'prompt') this.#step(moment)
    else if (moment.kind === 'blocked') {
      const decision = this.#decisions.get(moment.key)
      if (decision && !decision.cause) this.#step({ kind: 'blocked', decision, cause: moment.cause })
    } else if (moment.fact.kind !== 'budget') this.#fold(moment.fact)
    // What a prompt did to the real budget is left to the prompt.
    else if (moment.fact.cause === 'card') this.#budgetAnswer = BUDGET_ANSWERS[moment.fact.action]
    return undefined
  }

  #takeCall({ key, entry, request, isFirst, time, workspace }: CallMoment): Grounds | undefined {
    const { state, context } = this.situation
    const mode: Mode = entry
    this.situation = { state: { ...state, workspace }, context: { ...context, time, mode } }
    const budget = this.#budgetAnswer
    this.#budgetAnswer = undefined
    const isInterrupted = entry.kind === 'decision' && INTERRUPTIONS.includes(entry.cause ?? '')
    if (!request || (isInterrupted && isFirst)) return this.#keep(entry)

    const call = (!isFirst && this.#open.get(key)) || { request }
    const first = isFirst ? this.#decide(call) : undefined
    call.request = { ...call.request, risks: request.risks }
    if (entry.kind === 'card') {
      this.#open.set(key, call)
      // A second card follows an answer, or replaces a card that was withdrawn.
      if (!isFirst && call.question)
        this.#reply(call, budget || !entry.permission ? { permission: 'once', budget } : undefined)
    } else {
      this.#open.delete(key)
      if (!isInterrupted) this.#finish(call, entry, isFirst, budget)
      if (call.decision) this.#decisions.set(`${entry.agent}\n${entry.callId}`, call.decision)
    }
    return first
  }

  /** The call ends as it really did. */
  #keep(entry: CardEntry | DecisionEntry): undefined {
    if (entry.kind === 'card') this.cards++
    else this.#fold(entry)
  }

  #finish(call: Open, real: DecisionEntry, isFirst: boolean, budget: Answer['budget']): void {
    const { request, question } = call
    if (question && real.cause === 'timeout') return void this.#step({ kind: 'timeout', request, question })
    const wasAnswered = real.by === 'user' || real.verdict === 'ask'
    // A grant from elsewhere took the real card away, or there turned out to be nobody to show it to.
    if (question && !isFirst && !wasAnswered) this.#decide(call, { withoutCard: true })
    if (call.question && wasAnswered)
      this.#reply(call, { permission: real.cause === 'denied' ? 'deny' : 'once', budget })
    while (call.question) this.#reply(call, { permission: 'once' })
  }

  #reply(call: Open, said: Answer | undefined): void {
    const { request, question } = call as Required<Open>
    const answer: Answer | undefined = said && {
      permission: question.permission || question.othersAsk ? said.permission : undefined,
      budget: question.budget ? (said.budget ?? 'more') : undefined,
    }
    const next = answer && this.#step({ kind: 'answer', request, question, answer })
    call.question = undefined
    if (next?.kind === 'again') call.request = next.request
    if (next?.kind !== 'deny') this.#decide(call)
  }

  #decide(call: Open, { withoutCard = false } = {}): Grounds | undefined {
    const next = this.#step({ kind: 'call', request: call.request, queued: withoutCard }, call)
    if (next.kind !== 'wait') call.question = next.kind === 'ask' ? next : undefined
    return next.kind === 'run' || next.kind === 'deny' || next.kind === 'ask' ? groundsOf(next) : undefined
  }

  #step(happening: Happening, call?: Open): Next {
    const { entries, next } = step(this.situation.state, happening, this.situation.context)
    for (const entry of entries) {
      if (entry.kind === 'card') this.cards++
      if (entry.kind === 'decision' && call) call.decision = entry
      this.#fold(entry)
    }
    return next
  }

  #fold(fact: Fact): void {
    this.situation.state = evolve(this.situation.state, fact)
  }
}
