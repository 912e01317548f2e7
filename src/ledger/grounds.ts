import { maskSecrets } from '../analysis/secrets.ts'
import type { Allowance, Denial, Question } from './call.ts'
import type { Why } from './causes.ts'

/** The engine's answer, as previews and replay report it. */
export interface Grounds {
  verdict: 'allow' | 'ask' | 'deny'
  why: Why
  /** The rule, or the grants with their ids. */
  rule?: string
  source?: string
  reason?: string
  /** It is denied only because nobody can be asked. */
  unasked?: true
}

const VERDICTS = { run: 'allow', ask: 'ask', deny: 'deny' } as const
const WHY_ASKED = {
  rule: 'askRule',
  default: 'uncovered',
  escalation: 'uncovered',
  unclear: 'unclear',
  protected: 'protected',
  risk: 'risk',
  ungated: 'ungated',
} as const
const WHY_DENIED: Partial<Record<Denial['cause'], Why>> = {
  rule: 'denyRule',
  remembered: 'denial',
  risk: 'risk',
  stopped: 'stopped',
  error: 'error',
  'policy-file': 'error',
}

export function groundsOf(result: Allowance | Denial | Question): Grounds {
  const verdict = VERDICTS[result.kind]
  const cited = (why: Why, { rule, source, reason }: Partial<Grounds>): Grounds => ({
    verdict,
    why,
    rule: rule && maskSecrets(rule),
    source,
    reason,
  })
  if (result.kind !== 'run' && result.permission) {
    return {
      ...cited(WHY_ASKED[result.permission.cause], result.permission),
      unasked: result.kind === 'deny' || undefined,
    }
  }
  if (result.kind === 'ask') return { verdict, why: result.budget ? 'budget' : 'refused' }
  const { by, grants, source, reason } = result
  const rule = grants?.map(({ id, pattern }) => `${id} ${pattern}`).join(', ') ?? result.rule
  if (result.kind === 'deny')
    return cited(WHY_DENIED[result.cause] ?? (by === 'budget' ? by : 'refused'), { rule, source, reason })
  return cited(by === 'rule' ? 'allowRule' : by === 'read' || by === 'grant' ? by : 'default', { rule, source })
}
