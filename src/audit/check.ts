import { decide, type Decision, type LedgerState, type Permission } from '../ledger/decide.ts'
import type { Mode } from '../ledger/entry.ts'
import type { Settings } from '../ledger/settings.ts'
import { analyze, explain, maskSecrets } from '../rules/index.ts'
import type { Call, Effect, Place } from '../analysis/types.ts'
import { printable } from '../printable.ts'
import type { Text } from '../messages/en/audit.ts'

/** The shell that dsh gives an agent on this system. */
export const SHELL: string = process.platform === 'win32' ? 'pwsh' : 'bash'

/** All that a call is decided in. */
export interface Situation {
  place: Place
  setting: Mode
  state: LedgerState
  settings: Settings
}

export interface Checked {
  effect: Effect
  decision: Decision
  remember: string[]
}

export interface Grounds {
  why: keyof Text['check']['why']
  /** The rule, or the grants with their ids. */
  rule?: string
  reason?: string
}

const WHY_ASKED: Record<Permission['cause'], Grounds['why']> = {
  rule: 'askRule',
  unclear: 'unclear',
  protected: 'protected',
  default: 'uncovered',
  escalation: 'uncovered',
}

/** What the gate would do with a call. Nothing runs, and nothing is logged. */
export async function check(call: Call, { place, setting, state, settings }: Situation): Promise<Checked> {
  const analysis = await analyze(call, place)
  const decision = decide({ call, analysis, setting, bySubagent: false }, state, settings)
  const offered = permissionOf(decision)?.offers.map(offer => offer.pattern)
  const usual = decision.verdict === 'deny' ? [] : (await explain({ ...call, cwd: place.workspace })).remember
  return { effect: analysis.effect, decision, remember: offered ?? usual }
}

export function groundsOf(decision: Decision): Grounds {
  const grounds = unmaskedGroundsOf(decision)
  return { ...grounds, rule: grounds.rule && maskSecrets(grounds.rule) }
}

function unmaskedGroundsOf(decision: Decision): Grounds {
  const permission = permissionOf(decision)
  if (permission) return { why: WHY_ASKED[permission.cause], rule: permission.rule, reason: permission.reason }
  if (decision.verdict === 'ask') return { why: 'budget' }
  if (decision.verdict === 'deny') {
    const { by, cause, rule, reason } = decision
    if (cause === 'rule') return { why: 'denyRule', rule, reason }
    return { why: cause === 'stopped' ? cause : by === 'budget' ? by : 'refused' }
  }
  const { by, rule, grants } = decision
  if (grants) return { why: 'grant', rule: grants.map(({ id, pattern }) => `${id} ${pattern}`).join(', ') }
  return by === 'rule' ? { why: 'allowRule', rule } : { why: by === 'read' ? by : 'default' }
}

export function describeGrounds({ why, rule = '' }: Grounds, text: Text): string {
  return text.check.why[why](rule)
}

export function describeCheck({ effect, decision, remember }: Checked, text: Text): string[] {
  const { check: words, word } = text
  const grounds = groundsOf(decision)
  const lines = [words.verdict(word(effect), word(decision.verdict), describeGrounds(grounds, text))]
  if (grounds.reason) lines.push(words.reason(grounds.reason))
  if (decision.verdict === 'deny' && decision.permission) lines.push(words.nobody)
  if (remember.length > 0) lines.push(words.remember(remember))
  else if (decision.verdict === 'ask' && decision.permission) lines.push(words.onceOnly)
  return lines.map(printable)
}

function permissionOf(decision: Decision): Permission | undefined {
  return decision.verdict === 'allow' ? undefined : decision.permission
}
