import { budgetEntry, entriesForPrompt, type Prompt } from '../../ledger/budget.ts'
import { decide, type Decision, type Question } from '../../ledger/decide.ts'
import type { CardEntry, DecisionEntry, Fact } from '../../ledger/entry.ts'
import type { Settings } from '../../ledger/settings.ts'
import { evolveBudget, FRESH_BUDGET } from '../../projection/budget.ts'
import { evolveGrants, NO_GRANTS } from '../../projection/grants.ts'
import type { PastJournal } from './past-journal.ts'
import type { AnalyzedCall } from './recorded-calls.ts'

type CallEntry = CardEntry | DecisionEntry

export interface SimulatedCall {
  found?: AnalyzedCall
  /** Its decision when it came to the gate. With none, the call keeps its real result. */
  first?: Decision
  /** What the simulated card asked, when the real one was shown. */
  question?: Question
}

/**
 * The gate's ledger under other settings. The user is taken to write, grant and revoke as they really did, to give the
 * same answer to the same question, and to answer a new one with `Allow once` or `Allow N more`.
 */
export class SimulatedGate {
  readonly cards = { was: 0, would: 0 }
  readonly #settings: Settings
  readonly #journal: PastJournal
  #budget = FRESH_BUDGET
  #grants = NO_GRANTS
  /** Whether the card that is open would have had the budget's question too. */
  #takesBudgetAnswer = false

  constructor(settings: Settings, journal: PastJournal) {
    this.#settings = settings
    this.#journal = journal
  }

  get turn(): number {
    return this.#budget.turn
  }

  prompt(prompt: Prompt): void {
    for (const entry of entriesForPrompt(prompt, this.#budget, this.#settings)) this.#fold(entry)
  }

  /** Any fact of the log but a card or a decision. What a prompt did to the real budget is left to `prompt`. */
  apply(fact: Fact): void {
    if (fact.kind !== 'budget') this.#fold(fact)
    else if (fact.cause === 'card' && this.#takesBudgetAnswer) this.#fold({ ...fact, more: this.#settings.hardLimit })
  }

  begin(entry: CallEntry, time: number, found?: AnalyzedCall): SimulatedCall {
    if (!found || isBeyondConfig(entry)) return {}
    const first = this.#decide(found, entry, time)
    if (first.verdict === 'allow' && entry.kind === 'card') this.#count(entry, first.counted)
    return { found, first }
  }

  card(call: SimulatedCall, entry: CardEntry, time: number): void {
    const decision = call.found && call.first?.verdict === 'ask' ? this.#decide(call.found, entry, time) : undefined
    const question = decision?.verdict === 'ask' ? decision : undefined
    this.cards.was++
    if (question || !call.first) this.cards.would++
    this.#takesBudgetAnswer = question?.budget ?? !call.first
    // A call that would not have waited is over already.
    if (call.first && call.first.verdict !== 'ask') call.found = undefined
    call.question = question ?? call.question
  }

  end({ found, first, question }: SimulatedCall, entry: DecisionEntry, time: number): void {
    if (!first) return this.#count(entry, entry.counted)
    if (!found || isRefused(entry, question)) return undefined
    const decision = question ? this.#decide(found, entry, time) : first
    if (decision.verdict === 'deny') return undefined
    if (decision.verdict === 'allow') return this.#count(entry, decision.counted)
    if (!question || (decision.budget && !question.budget)) this.cards.would++
    if (decision.budget) this.#fold(budgetEntry('extended', 'card', this.#settings.hardLimit))
    return this.#count(entry, decision.ifAgreed.counted)
  }

  #decide(found: AnalyzedCall, entry: CallEntry, time: number): Decision {
    const workspaceGrants = () => this.#journal.heldAt(time, entry.kind === 'decision' ? entry.grants : [])
    const state = { budget: this.#budget, sessionGrants: this.#grants.held, workspaceGrants }
    return decide({ ...found, setting: entry, bySubagent: entry.agent !== undefined }, state, this.#settings)
  }

  #count(entry: CallEntry, counted: boolean): void {
    this.#budget = evolveBudget(this.#budget, { ...entry, kind: 'decision', verdict: 'allow', by: 'user', counted })
  }

  #fold(fact: Fact): void {
    this.#budget = evolveBudget(this.#budget, fact)
    this.#grants = evolveGrants(this.#grants, fact)
  }
}

function isBeyondConfig(entry: CallEntry): boolean {
  if (entry.kind === 'card' || entry.verdict !== 'deny') return false
  return entry.by === 'other' || entry.by === 'error' || entry.cause === 'cancelled'
}

/** Whether what really ended the call, when the user was asked, would have ended it here too. */
function isRefused({ verdict, cause }: DecisionEntry, question?: Question): boolean {
  if (!question) return verdict === 'ask' && cause !== undefined
  if (cause === 'stop') return question.budget
  return cause === 'denied' ? question.permission !== undefined : cause !== undefined
}
