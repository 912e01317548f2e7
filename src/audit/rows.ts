import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { maskSecrets } from '../analysis/secrets.ts'
import { approvalOf, type ApprovalAsked } from '../host/approvals.ts'
import { factOf } from '../host/events.ts'
import type { CardEntry, DecisionEntry, Fact, Flaw } from '../ledger/entry.ts'
import { decisionRow, grantRow, grantsUsedBy, unansweredRow } from './row.ts'
import type { ApprovalRow, DecisionRow, Moment, Row } from './row.ts'
import { UnseenCalls } from './unseen.ts'

/** An entry that can't be read. */
export type Problem = Moment & { flaw: Flaw }

/** A root's log doesn't say when a subagent's call ends, so its row is taken as final this many rows later. */
const SUBAGENT_LAG = 2000

/** Turns a session's events into rows, one event at a time. */
export class RowReader {
  /** In log order. A decision's row is amended if something then stops its call. */
  readonly rows: Row[] = []
  readonly problems: Problem[] = []
  /** How many calls each grant has let run, by its id. */
  readonly uses = new Map<string, number>()
  /** The calls of the session's own agent that no entry speaks of. */
  readonly unseen = new UnseenCalls()
  /** The last card that each call had. */
  readonly cards = new WeakMap<DecisionRow, CardEntry>()
  readonly #header: { id: string; cwd?: string }
  readonly #openCards = new Map<string, [CardEntry, Moment]>()
  readonly #openApprovals = new Map<string, { row: ApprovalRow; call?: DecisionRow }>()
  /** The calls for which a grant or the policy answers dsh's approval, unseen by the user. */
  readonly #answeredUnseen = new WeakSet<DecisionRow>()
  /** Where the current step's rows start. The root's calls before that have all ended. */
  #stepStart = 0
  #turn = 0

  constructor(header: { id: string; cwd?: string }) {
    this.#header = header
  }

  read(event: SessionEvent): void {
    if (event.type === 'step/start') this.#stepStart = this.rows.length
    const fact = factOf(event)
    if (fact) return this.#readFact(fact, event.time)
    this.unseen.read(event, this.#turn)
    const approval = approvalOf(event)
    if (!approval) return
    if ('outcome' in approval) this.#closeApproval(approval.id, approval.outcome, event.time)
    else this.#openApproval(approval, event.time)
  }

  /** The cards and approvals that have no answer yet, as the rows that they become if none comes. */
  waiting(): (DecisionRow | ApprovalRow)[] {
    return [...this.#unansweredCards(), ...Array.from(this.#openApprovals.values(), ({ row }) => row)]
  }

  /** For where dsh stopped: what still waits was never answered. */
  finish(): void {
    this.rows.push(...this.#unansweredCards())
    this.#openCards.clear()
    for (const id of this.#openApprovals.keys()) this.#closeApproval(id)
  }

  /** Hands over the leading rows that nothing can amend any more. */
  takeFinal(): Row[] {
    const recent = this.rows.length - SUBAGENT_LAG
    const isOpen = (row: Row, at: number): boolean =>
      row.kind === 'decision' && row.ran && (row.agent ? at >= recent : at >= this.#stepStart)
    const firstOpen = this.rows.findIndex(isOpen)
    const final = this.rows.splice(0, firstOpen < 0 ? Infinity : firstOpen)
    this.#stepStart = Math.max(0, this.#stepStart - final.length)
    return final
  }

  #readFact(fact: Fact, time: number): void {
    const moment = this.#moment(time)
    if ((fact.kind === 'decision' || fact.kind === 'card') && !fact.agent) this.unseen.saw(fact.callId)
    switch (fact.kind) {
      case 'decision':
        return this.#addDecision(fact, moment)
      case 'blocked':
        return this.#stop(this.#latestCall(fact, 0), fact.cause)
      case 'card':
        return void this.#openCards.set(callKey(fact), [fact, moment])
      case 'grant':
      case 'revoke':
        return void this.rows.push(grantRow(fact, moment))
      case 'trust':
        return void this.rows.push({ kind: 'trust', ...moment, file: fact.file, digest: fact.digest })
      case 'budget':
        return void this.rows.push({
          kind: 'budget',
          ...moment,
          action: fact.action,
          cause: fact.cause,
          more: fact.more,
        })
      case 'unreadable':
        return void this.problems.push({ ...moment, flaw: fact.flaw })
      case 'turn':
        return void (this.#turn = fact.turn)
      case 'reopened':
        return this.finish()
    }
  }

  #unansweredCards(): DecisionRow[] {
    return Array.from(this.#openCards.values(), ([card, moment]) => unansweredRow(card, moment))
  }

  #moment(time: number): Moment {
    return { time, turn: this.#turn, session: this.#header.id, workspace: this.#header.cwd }
  }

  #addDecision(entry: DecisionEntry, moment: Moment): void {
    const [card] = this.#openCards.get(callKey(entry)) ?? []
    const row = decisionRow(entry, moment, card !== undefined)
    if (card) {
      this.cards.set(row, card)
      this.#openCards.delete(callKey(entry))
    }
    if (entry.policy === 'never' || entry.grants?.some(grant => grant.escalation)) this.#answeredUnseen.add(row)
    this.#countUses(row, 1)
    this.rows.push(row)
  }

  /** A model may use an id again, so this is the latest such call, from the row `since` on. */
  #latestCall(
    { agent, callId, tool }: { agent?: string; callId?: string; tool: string },
    since: number,
  ): DecisionRow | undefined {
    for (let at = this.rows.length - 1; at >= since; at--) {
      const row = this.rows[at]!
      if (row.kind === 'decision' && row.callId === callId && row.agent === agent && row.tool === tool) return row
    }
    return undefined
  }

  #stop(row: DecisionRow | undefined, cause: string): void {
    if (!row?.ran) return
    this.#countUses(row, -1)
    Object.assign(row, { ran: false, counted: false, cause })
  }

  #countUses(row: DecisionRow, change: number): void {
    for (const id of grantsUsedBy(row)) this.uses.set(id, (this.uses.get(id) ?? 0) + change)
  }

  /** dsh's event holds no arguments. One that comes before its call's decision is the gate's own question. */
  #openApproval({ id, callId, toolName: tool, reason }: ApprovalAsked, time: number): void {
    const card = this.#openCards.get(callKey({ callId: callId ?? '' }))?.[0]
    const call = card ? undefined : this.#latestCall({ callId, tool }, this.#stepStart)
    const about = { callId, tool, summary: (card ?? call)?.summary, reason: reason && maskSecrets(reason) }
    this.#openApprovals.set(id, { row: { kind: 'approval', ...this.#moment(time), ...about }, call })
  }

  #closeApproval(id: string, outcome?: string, time?: number): void {
    const { row, call } = this.#openApprovals.get(id) ?? {}
    if (!row) return
    this.#openApprovals.delete(id)
    this.rows.push({ ...row, time: time ?? row.time, outcome })
    if (!call) return
    call.asked ||= outcome !== 'unavailable' && !this.#answeredUnseen.has(call)
    if (outcome === 'allowed-once') return
    this.#stop(call, 'approval')
    call.outcome = outcome ?? 'unanswered'
  }
}

/** A subagent's `callId` may repeat its parent's. */
function callKey({ agent = '', callId }: Pick<CardEntry, 'agent' | 'callId'>): string {
  return `${agent}\n${callId}`
}
