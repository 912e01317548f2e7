import { maskSecrets } from '../analysis/secrets.ts'
import { messageOf } from '../mistake.ts'
import { judge } from '../rules/judge.ts'
import { exactRuleFor } from '../rules/offers.ts'
import type { Ask, Ruling } from '../rules/types.ts'
import { isSpent, usesBudget } from './budget.ts'
import type { Allowance, Denial, Question, Request } from './call.ts'
import type { Cause } from './causes.ts'
import type { Mode } from './entry.ts'
import { grantSetsOf } from './held.ts'
import { askForIn, escalationOf, whyUnattended } from './mode.ts'
import type { Budget, Context, State } from './state.ts'

const DENIED_BY = { rule: 'rule', grant: 'remembered', risk: 'risk' } as const

/** Whether a call runs, is denied, or needs an answer, given those that the user gave so far. */
export function decide(request: Request, state: State, context: Context): Allowance | Denial | Question {
  const { mode, settings, policy, failure } = context
  if (failure !== undefined) return { kind: 'deny', by: 'error', cause: 'error', reason: failure }
  const escalation = settings.escalations === 'remember' ? escalationOf(request.analysis, mode) : undefined
  const ruling = rulingOn(request, state, context, escalation)
  if (ruling.verdict === 'deny') return { ...basisOf(ruling), kind: 'deny', cause: DENIED_BY[ruling.by] }
  if (policy?.problem && request.analysis.counts) {
    const reason = maskSecrets(messageOf(policy.problem, settings.locale))
    return { kind: 'deny', by: 'error', cause: 'policy-file', source: policy.file, reason }
  }
  const barred = whyBarred(request, state.budget, mode)
  if (barred) return { kind: 'deny', by: barred === 'stopped' ? 'budget' : 'unattended', cause: barred }

  const { agreed } = request
  const counted = usesBudget(request.analysis, state.budget, settings)
  const permission = ruling.verdict === 'ask' && !wasShown(ruling, agreed?.permission) ? ruling : undefined
  const spent = counted && isSpent(state.budget, mode, settings)
  const othersAsk = agreed ? undefined : request.othersAsk
  if (!permission && !spent && !othersAsk) {
    const consent = agreed && { by: request.othersAsk ? 'other' : 'user', outcome: agreed.outcome }
    return { kind: 'run', counted, escalation, ...basisOf(ruling), ...consent } as Allowance
  }

  const unasked = permission || spent ? whyNotAsked(request, mode) : undefined
  if (unasked) {
    return {
      kind: 'deny',
      by: permission ? 'unattended' : 'budget',
      cause: unasked,
      ...(permission && { rule: permission.rule, source: permission.source, part: permission.part }),
      permission,
      exactRule: exactRuleFor(request.analysis)[0],
    }
  }
  // dsh would reject a subagent's request, or any under the policy `never`, in the user's name.
  const rejected =
    othersAsk && (request.agent ? 'other-ask' : mode.policy === 'never' ? 'policy-never' : whyUnattended(mode))
  if (rejected) return { kind: 'deny', by: 'other', cause: rejected, reason: othersAsk.reason }
  // An editor shows the call and none of our words, so its yes is for that call alone.
  const more = mode.channel === 'approval' ? 1 : settings.hardLimit
  const trusting = { ...state, workspace: { ...state.workspace, trusted: policy ? [policy.digest] : [] } }
  const trust =
    permission && policy && rulingOn(request, trusting, context, escalation).verdict === 'allow' ? policy : undefined
  return { kind: 'ask', permission, trust, budget: spent ? more : undefined, othersAsk, escalation }
}

export function rulingOn(
  { analysis, risks }: Pick<Request, 'analysis' | 'risks'>,
  state: State,
  context: Context,
  escalation?: string,
): Ruling {
  const { mode, settings, policy } = context
  const grants = grantSetsOf({ state, context })
  const isTrusted = policy && state.workspace.trusted.includes(policy.digest)
  const repository = isTrusted ? policy.rules : { ...policy?.rules, allow: undefined }
  const { deny, ask, allow } = settings
  const inForce = { deny, ask, allow, risks: settings.risks, askFor: askForIn(mode, settings), repository }
  return judge(analysis, inForce, grants, { escalation, risks })
}

function basisOf(ruling: Ruling): Pick<Denial, 'by' | 'rule' | 'source' | 'reason' | 'grants' | 'risks' | 'part'> {
  if (ruling.verdict === 'ask') return { by: 'user', rule: ruling.rule, source: ruling.source, part: ruling.part }
  // Rules hand back the grants that they were given.
  return ruling as Ruling & Pick<Denial, 'by' | 'grants'>
}

/** Denials that no answer on a card could change. */
function whyBarred({ analysis, agent }: Request, budget: Budget, mode: Mode): Cause | undefined {
  const { tool, counts, arguments: given } = analysis
  // A goal's next round ends a stop, so the agent must not be the one to bring it on.
  const startsRounds =
    tool === 'create_goal' || tool === 'ralph' || (tool === 'update_goal' && given.action === 'resume')
  if (budget.stopped && (counts || startsRounds)) return 'stopped'
  if (mode.channel === 'orphan' && counts) return 'orphan'
  if (mode.channel === 'chat' && tool === 'ask_user_question') return 'chat-question'
  if (!escalationOf(analysis, mode)) return undefined
  return agent ? 'subagent-escalation' : mode.policy === 'never' ? 'policy-escalation' : undefined
}

function whyNotAsked({ agent }: Request, mode: Mode): Cause | undefined {
  if (mode.channel === 'approval' && agent) return 'unseen'
  return whyUnattended(mode) ?? (mode.channel === 'chat' || mode.channel === 'orphan' ? mode.channel : undefined)
}

/** An answer covers what its card showed. If more is uncovered or at stake by now, that is asked anew. */
function wasShown({ offers, risks }: Ask, shown: Ask | undefined): boolean {
  if (!shown) return false
  const seen = new Set([...shown.offers, ...shown.risks].map(item => JSON.stringify(item)))
  return [...(shown.offers.length > 0 ? offers : []), ...risks].every(item => seen.has(JSON.stringify(item)))
}
