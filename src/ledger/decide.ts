import { compileGrants, judge, type Analysis, type GrantSet } from '../rules/index.ts'
import type { Call, Judgement } from '../analysis/types.ts'
import { isSpent, usesBudget } from './budget.ts'
import type { DecisionEntry, HeldGrant, Mode } from './entry.ts'
import { isFullAccess, whyUnattended, widensSandbox } from './mode.ts'
import type { Settings } from './settings.ts'
import type { Budget } from './state.ts'

export interface Request {
  call: Call
  analysis: Analysis
  setting: Mode
  bySubagent: boolean
}

export interface LedgerState {
  budget: Budget
  sessionGrants: readonly HeldGrant[]
  /** A function, since most calls are decided without a look at the journal. */
  workspaceGrants(): readonly HeldGrant[]
}

export type Permission = Extract<Judgement, { verdict: 'ask' }>

export interface Allowance extends Pick<DecisionEntry, 'by' | 'rule' | 'grants' | 'counted'> {
  verdict: 'allow'
  /** The sandbox mode whose prompt the gate answers, if this call runs. */
  escalation?: string
}

export type Refusal =
  | 'rule'
  | 'stopped'
  | 'orphan'
  | 'chat-question'
  | 'subagent-escalation'
  | 'policy-escalation'
  | 'chat'
  | 'policy-never'
  | 'nobody'

export interface Denial extends Pick<DecisionEntry, 'by' | 'rule'> {
  verdict: 'deny'
  cause: Refusal
  reason?: string
  /** What would have been asked, had there been somebody to ask. */
  permission?: Permission
}

export interface Question {
  verdict: 'ask'
  permission?: Permission
  budget: boolean
  ifAgreed: Allowance
}

export type Decision = Allowance | Denial | Question

export function decide(request: Request, state: LedgerState, settings: Settings): Decision {
  const { analysis, setting } = request
  const requested = analysis.escalation
  const escalating = requested !== undefined && widensSandbox(requested, setting)
  const escalation = escalating && settings.escalations === 'remember' ? requested : undefined

  const judgement = judgeWithGrants(request, state, settings, escalation)
  if (judgement.verdict === 'deny') return { ...judgement, by: 'rule', cause: 'rule' }
  const refusal = refusalOf(request, state.budget, escalating)
  if (refusal) return { verdict: 'deny', by: refusal === 'stopped' ? 'budget' : 'unattended', cause: refusal }

  const counted = usesBudget(analysis, settings)
  const allowance: Allowance = { verdict: 'allow', ...groundsOf(judgement), counted, escalation }
  const permission = judgement.verdict === 'ask' ? judgement : undefined
  const budget = counted && isSpent(state.budget, setting, settings)
  if (!permission && !budget) return allowance

  const { channel } = setting
  const cause = whyUnattended(setting) ?? (channel === 'chat' || channel === 'orphan' ? channel : undefined)
  if (cause)
    return { verdict: 'deny', by: permission ? 'unattended' : 'budget', cause, rule: permission?.rule, permission }
  return { verdict: 'ask', permission, budget, ifAgreed: allowance }
}

export function askForIn(setting: Mode, settings: Settings): NonNullable<Settings['askFor']> {
  return settings.askFor ?? (isFullAccess(setting) ? 'nothing' : 'mcp')
}

/** The explicit rules alone: all that a call with no agent gets. */
export function judgeByRules(analysis: Analysis, { deny, ask, allow }: Settings): Judgement {
  return judge(analysis, { deny, ask, allow, askFor: 'nothing' }, [])
}

function judgeWithGrants(request: Request, state: LedgerState, settings: Settings, escalation?: string): Judgement {
  const { analysis, setting } = request
  const policy = { deny: settings.deny, ask: settings.ask, allow: settings.allow, askFor: askForIn(setting, settings) }
  const session = compiled(state.sessionGrants)
  const judgement = judge(analysis, policy, [session], escalation)
  if (judgement.verdict !== 'ask') return judgement
  const workspace = state.workspaceGrants()
  return workspace.length === 0 ? judgement : judge(analysis, policy, [session, compiled(workspace)], escalation)
}

/** Denials that no answer on a card could change. */
function refusalOf(
  { call, analysis, setting, bySubagent }: Request,
  budget: Budget,
  escalating: boolean,
): Refusal | undefined {
  if (budget.stopped && (analysis.counts || startsGoal(call))) return 'stopped'
  if (setting.channel === 'orphan' && analysis.counts) return 'orphan'
  if (setting.channel === 'chat' && call.tool === 'ask_user_question') return 'chat-question'
  if (escalating && bySubagent) return 'subagent-escalation'
  return escalating && setting.policy === 'never' ? 'policy-escalation' : undefined
}

/** A goal's next round ends a stop, so the agent must not be the one to bring it on. */
function startsGoal(call: Call): boolean {
  const { action } = Object(call.arguments) as { action?: unknown }
  return call.tool === 'create_goal' || (call.tool === 'update_goal' && action === 'resume')
}

function groundsOf(judgement: Exclude<Judgement, { verdict: 'deny' }>): Pick<Allowance, 'by' | 'rule' | 'grants'> {
  if (judgement.verdict === 'ask') return { by: 'user', rule: judgement.rule }
  if (judgement.by === 'grant') return { by: 'grant', grants: judgement.grants as HeldGrant[] }
  return { by: judgement.by, rule: judgement.by === 'rule' ? judgement.rule : undefined }
}

const indexes = new WeakMap<readonly HeldGrant[], GrantSet>()

function compiled(grants: readonly HeldGrant[]): GrantSet {
  let index = indexes.get(grants)
  if (!index) indexes.set(grants, (index = compileGrants(grants)))
  return index
}
