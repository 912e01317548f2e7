import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { approvalOf, type ApprovalAsked } from '../host/approvals.ts'
import { factOf } from '../host/events.ts'
import type { BudgetEntry, CardEntry, DecisionEntry, Fact, Scope } from '../ledger/entry.ts'
import { maskSecrets } from '../rules/index.ts'

interface Moment {
  /** Milliseconds since 1970. */
  time: number
  turn: number
}

export interface DecisionRow
  extends
    Moment,
    Pick<DecisionEntry, 'callId' | 'agent' | 'tool' | 'summary' | 'verdict' | 'by' | 'counted' | 'cause' | 'outcome'> {
  kind: 'decision'
  /** The rule that decided or asked, or the first covering grant's pattern. */
  rule?: string
  id?: string
  scope?: Scope
  /** The id of every grant that covered the call, unless `id` is the only one. */
  ids?: string[]
}

export interface GrantRow extends Moment {
  kind: 'grant' | 'revoke'
  id: string
  rule: string
  scope: Scope
  /** The call on whose card the grant was made. */
  callId?: string
  escalation?: string
}

export type BudgetRow = Moment & BudgetEntry

export interface ApprovalRow extends Moment {
  kind: 'approval'
  callId?: string
  tool: string
  summary?: string
  reason?: string
  /** Missing if dsh stopped before anybody answered. */
  outcome?: string
}

export type Row = DecisionRow | GrantRow | BudgetRow | ApprovalRow

export type Problem = Moment &
  ({ kind: 'unreadable'; problem: string } | { kind: 'unanswered'; tool: string; summary: string })

const NO_ROWS: readonly Row[] = []

/** Turns a session's events into rows, one event at a time. It keeps no row. */
export class RowReader {
  /** How many calls each grant has let through, by its id. */
  readonly uses = new Map<string, number>()
  readonly #problems: Problem[] = []
  readonly #openCards = new Map<string, Problem>()
  readonly #openApprovals = new Map<string, ApprovalRow>()
  /** The summaries of this step's calls, for dsh's approval events, which hold no arguments. */
  readonly #summaries = new Map<string, string>()
  #turn = 0

  /** The rows that this event completes. */
  read(event: SessionEvent): readonly Row[] {
    if (event.type === 'step/start') this.#summaries.clear()
    const fact = factOf(event)
    if (fact) return this.#readFact(fact, event.time)
    const approval = approvalOf(event)
    if (!approval) return NO_ROWS
    if ('outcome' in approval) return this.#closeApproval(approval.id, approval.outcome, event.time)
    this.#openApproval(approval, event.time)
    return NO_ROWS
  }

  /** For the end of a log: dsh's approvals that are still unanswered. */
  finish(): Row[] {
    const rows = [...this.#openApprovals.values()]
    this.#openApprovals.clear()
    return rows
  }

  /** Entries that can't be read, and cards with no answer so far. */
  problems(): Problem[] {
    return [...this.#problems, ...this.#openCards.values()]
  }

  #readFact(fact: Fact, time: number): readonly Row[] {
    const turn = this.#turn
    switch (fact.kind) {
      case 'decision':
        this.#noteDecision(fact)
        return [decisionRow(fact, time, turn)]
      case 'grant': {
        const { id, pattern: rule, scope, callId, escalation } = fact
        return [{ kind: 'grant', time, turn, id, rule, scope, callId, escalation }]
      }
      case 'revoke':
        return [{ kind: 'revoke', time, turn, id: fact.id, rule: fact.pattern, scope: fact.scope }]
      case 'budget':
        return [{ kind: 'budget', time, turn, action: fact.action, cause: fact.cause, more: fact.more }]
      case 'card':
        this.#summaries.set(fact.callId, fact.summary)
        this.#openCards.set(callKey(fact), { kind: 'unanswered', time, turn, tool: fact.tool, summary: fact.summary })
        return NO_ROWS
      case 'unreadable':
        this.#problems.push({ ...fact, time, turn })
        return NO_ROWS
      case 'turn':
        this.#turn = fact.turn
        return NO_ROWS
      case 'reopened':
        // What was open when dsh stopped stays unanswered, even if a later call has the same id.
        this.#problems.push(...this.#openCards.values())
        this.#openCards.clear()
        return this.finish()
      default:
        return NO_ROWS
    }
  }

  #noteDecision(entry: DecisionEntry): void {
    this.#summaries.set(entry.callId, entry.summary)
    if (this.#openCards.size > 0) this.#openCards.delete(callKey(entry))
    if (entry.verdict === 'deny') return
    for (const { id } of entry.grants ?? []) this.uses.set(id, (this.uses.get(id) ?? 0) + 1)
  }

  #openApproval({ id, callId, toolName: tool, reason }: ApprovalAsked, time: number): void {
    const summary = callId && this.#summaries.get(callId)
    const masked = reason && maskSecrets(reason)
    this.#openApprovals.set(id, { kind: 'approval', time, turn: this.#turn, callId, tool, summary, reason: masked })
  }

  #closeApproval(id: string, outcome: string, time: number): readonly Row[] {
    const asked = this.#openApprovals.get(id)
    this.#openApprovals.delete(id)
    return asked ? [{ ...asked, time, outcome }] : NO_ROWS
  }
}

/** A subagent's `callId` may repeat its parent's. */
export function callKey({ agent = '', callId }: Pick<CardEntry, 'agent' | 'callId'>): string {
  return `${agent}\n${callId}`
}

function decisionRow(entry: DecisionEntry, time: number, turn: number): DecisionRow {
  const { callId, agent, tool, summary, verdict, by, counted, cause, outcome, grants = [] } = entry
  const grant = by === 'grant' ? grants[0] : undefined
  const rule = grant?.pattern ?? entry.rule
  const ids = grants.length > (grant ? 1 : 0) ? grants.map(({ id }) => id) : undefined
  return {
    kind: 'decision',
    time,
    turn,
    callId,
    agent,
    tool,
    summary,
    verdict,
    by,
    rule,
    id: grant?.id,
    scope: grant?.scope,
    ids,
    counted,
    cause,
    outcome,
  }
}
