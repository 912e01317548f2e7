import type { Risk, RiskKind } from '../analysis/risk/risk.ts'
import type { BudgetEntry, CardEntry, DecisionEntry, GrantEntry, RevokeEntry, Scope } from '../ledger/entry.ts'

/** When and where a row happened. */
export interface Moment {
  /** Milliseconds since 1970. */
  time: number
  turn: number
  session: string
  /** The folder that the session was opened in. */
  workspace?: string
}

type AboutCall = 'callId' | 'agent' | 'label' | 'tool' | 'summary' | 'directory' | 'escalation' | 'files'
type AboutVerdict = 'verdict' | 'by' | 'counted' | 'cause' | 'outcome' | 'source' | 'reason'

/** One call. `verdict` and `by` are what the gate said; `ran` and `cause` are how it ended. */
export interface DecisionRow extends Moment, Pick<DecisionEntry, AboutCall | AboutVerdict> {
  kind: 'decision'
  /** False if anything stopped the call before its body. */
  ran: boolean
  /** A card or dsh's approval put the call to the user, whatever came of that. */
  asked: boolean
  /** The kind of the first of its `stakes`. */
  risk?: RiskKind
  stakes?: Stake[]
  /** The rule that decided or asked, or the first covering grant's pattern. */
  rule?: string
  id?: string
  scope?: Scope
  /** The id of every grant that covered the call, unless `id` is the only one. */
  ids?: string[]
}

export type Stake = Pick<Risk, 'kind' | 'what' | 'items' | 'total'>

export interface GrantRow extends Moment, Pick<GrantEntry, 'id' | 'scope' | 'escalation' | 'expires' | 'deny'> {
  kind: 'grant' | 'revoke'
  rule: string
  /** The call on whose card the grant was made. */
  callId?: string
}

export type BudgetRow = Moment & BudgetEntry

export interface TrustRow extends Moment {
  kind: 'trust'
  file: string
  digest: string
}

export interface ApprovalRow extends Moment {
  kind: 'approval'
  callId?: string
  tool: string
  summary?: string
  reason?: string
  /** Missing if nobody answered. */
  outcome?: string
}

export type Row = DecisionRow | GrantRow | BudgetRow | TrustRow | ApprovalRow

/** What the tab's filters, `dump --verdict` and every total mean by these words. A call can be in `ask` and another. */
export const VERDICT_FILTERS = {
  allow: (row: DecisionRow): boolean => row.ran,
  deny: (row: DecisionRow): boolean => !row.ran,
  ask: (row: DecisionRow): boolean => row.asked,
}

/** The ids of the grants that let the call run, or of the remembered denial that stopped it. */
export function grantsUsedBy({ ran, cause, id, ids }: DecisionRow): string[] {
  return ran || cause === 'remembered' ? (ids ?? (id ? [id] : [])) : []
}

export function decisionRow(
  entry: DecisionEntry,
  { time, turn, session, workspace }: Moment,
  hadCard: boolean,
): DecisionRow {
  const { verdict, by, cause, outcome, grants = [], risks = [] } = entry
  const grant = by === 'grant' ? grants[0] : undefined
  const reachedNobody = cause === 'nobody' || outcome === 'unavailable'
  return {
    kind: 'decision',
    time,
    turn,
    session,
    workspace,
    callId: entry.callId,
    agent: entry.agent,
    label: entry.label,
    tool: entry.tool,
    summary: entry.summary,
    directory: entry.directory,
    escalation: entry.escalation,
    files: entry.files,
    risk: risks[0]?.kind,
    stakes: risks[0] && risks.map(({ kind, what, items, total }) => ({ kind, what, items, total })),
    verdict,
    by,
    rule: grant?.pattern ?? entry.rule,
    source: entry.source,
    reason: entry.reason,
    id: grant?.id,
    scope: grant?.scope,
    ids: grants.length > (grant ? 1 : 0) ? grants.map(({ id }) => id) : undefined,
    ran: verdict === 'allow' || outcome === 'allowed-once',
    asked: (hadCard || verdict === 'ask') && !reachedNobody,
    counted: entry.counted,
    cause,
    outcome,
  }
}

/** A card that no decision has followed. */
export function unansweredRow(card: CardEntry, moment: Moment): DecisionRow {
  const ending = { verdict: 'deny', by: 'unattended', counted: false, cause: 'unanswered' } as const
  return decisionRow({ ...card, kind: 'decision', ...ending }, moment, true)
}

export function grantRow(entry: GrantEntry | RevokeEntry, moment: Moment): GrantRow {
  const { kind, id, pattern: rule, scope } = entry
  const { callId, escalation, expires, deny }: Partial<GrantEntry> = entry.kind === 'grant' ? entry : {}
  return { kind, ...moment, id, rule, scope, callId, escalation, expires, deny }
}
