import type { Risk } from '../analysis/risk/risk.ts'
import { builtInTool, canonicalToolName } from '../analysis/tools.ts'
import type { Call, Effect, Place } from '../analysis/types.ts'
import type { Request } from '../ledger/call.ts'
import { decide } from '../ledger/decide.ts'
import { groundsOf, type Grounds } from '../ledger/grounds.ts'
import type { Settings } from '../ledger/settings.ts'
import type { Situation } from '../ledger/state.ts'
import { describeRisk } from '../messages/describe-risk.ts'
import type { Messages } from '../messages/index.ts'
import { Mistake } from '../mistake.ts'
import { printable } from '../printable.ts'
import { newSession } from '../projection/index.ts'
import { offersOf } from '../rules/judge.ts'
import { lookAt } from '../store/look.ts'
import { policyOf } from '../store/policy-file.ts'
import { Workspace } from '../store/workspace.ts'

/** The shell that dsh gives an agent on this system. */
export const SHELL: string = process.platform === 'win32' ? 'pwsh' : 'bash'

export interface Checked extends Grounds {
  effect: Effect
  /** The kind of the first of `risks`. */
  risk?: Risk['kind']
  risks?: Risk[]
  /** The patterns that a card would offer. */
  remember: string[]
}

/** A call from what a user types for it: a command, a path, a URL, or the arguments as JSON. */
export function callOf(tool: string, operand: string): Call {
  const known = builtInTool(canonicalToolName(tool))
  // `{ a; b; }` is a command, and `{"command": "a"}` is not.
  if ((known?.kind === 'shell' || known?.kind === 'file') && !/^\{\s*"/.test(operand)) {
    if (operand.trim() === '') throw new Mistake(({ grants }) => grants.check.nothing(tool))
    return { tool, arguments: { [known.kind === 'file' ? known.path : 'command']: operand } }
  }
  try {
    return { tool, arguments: /^https?:/.test(operand) ? { url: operand } : JSON.parse(operand || '{}') }
  } catch {
    throw new Mistake(({ grants }) => grants.check.notJson(tool))
  }
}

/** As the first call of a new web session in `place`, with that workspace's grants. */
export async function checkIn(
  place: Place,
  call: Call,
  settings: Settings,
  workspace = new Workspace(place).grants(),
): Promise<Checked> {
  const { state, context } = newSession(settings)
  const situation = { state: { ...state, workspace }, context: { ...context, policy: policyOf(place) } }
  return check({ callId: '', ...(await lookAt(call, place, situation)) }, situation)
}

/** What the gate would do with a call. Nothing runs, and nothing is logged. */
export function check(request: Request, { state, context }: Situation): Checked {
  const { analysis, risks } = request
  const result = decide(request, state, context)
  const offers =
    (result.kind !== 'run' && result.permission?.offers) || (result.kind === 'deny' ? [] : offersOf(analysis, risks))
  const stakes = risks[0] && { risk: risks[0].kind, risks }
  return { effect: analysis.effect, ...groundsOf(result), ...stakes, remember: offers.map(offer => offer.pattern) }
}

export function describeGrounds({ why, rule = '' }: Pick<Grounds, 'why' | 'rule'>, { grants }: Messages): string {
  return grants.check.why[why](rule)
}

export function describeCheck(checked: Checked, messages: Messages): string[] {
  const { effect, verdict, why, reason, risks = [], remember } = checked
  const { check: words } = messages.grants
  return [
    words.verdict(words.effect[effect], words.verdicts[verdict], describeGrounds(checked, messages)),
    ...risks.map(risk => words.atStake(describeRisk(risk, messages))),
    reason && words.reason(reason),
    checked.unasked && words.nobody,
    remember.length > 0 ? words.remember(remember) : verdict === 'ask' && why !== 'budget' && words.onceOnly,
  ]
    .filter(line => typeof line === 'string')
    .map(printable)
}
