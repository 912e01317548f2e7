import type { Denial } from '../ledger/call.ts'
import type { Settings } from '../ledger/settings.ts'
import { joinSentences, MESSAGES, type Messages } from '../messages/index.ts'
import type { Ask } from '../rules/types.ts'
import { reasonsFor, stakesOf } from './card/questions.ts'

/** What the model reads: the real cause, what to do about it, and whatever the user typed. */
export function denialText(denial: Denial, settings: Settings, typed = ''): string {
  const messages = MESSAGES[settings.locale]
  const { gate: text } = messages
  const { cause, grants, rule = grants?.[0]?.pattern ?? '', reason } = denial
  const isFinal = cause === 'rule' || cause === 'remembered' || cause === 'risk' || (cause === 'denied' && !typed)
  return text.denied(
    joinSentences([
      text.cause[cause](rule),
      reason,
      ...stakesOf(denial.permission ?? denial, messages),
      ...(isFinal ? [text.noWorkaround] : adviceFor(denial, settings, messages)),
      typed && text.userSaid(typed),
    ]),
  )
}

export function faultText({ message }: Error, settings: Settings): string {
  return denialText({ kind: 'deny', by: 'error', cause: 'error', reason: message }, settings)
}

function adviceFor(
  { by, cause, permission, exactRule }: Denial,
  settings: Settings,
  messages: Messages,
): (string | undefined)[] {
  const { gate: text } = messages
  if (permission) return [...reasonsFor(permission, messages), remedyFor(permission, exactRule, cause === 'chat', text)]
  if (by !== 'budget' || cause === 'stopped') return []
  const remedy = cause === 'chat' ? text.askForWord(settings.confirmWord) : text.raiseLimit
  return [text.spent(settings.hardLimit), settings.askReason, remedy]
}

function remedyFor(
  { cause, rule = '', offers, risks }: Ask,
  exact: string | undefined,
  inChat: boolean,
  text: Messages['gate'],
): string {
  // A card never remembers work at stake, but a rule may allow it.
  const patterns = offers.length === 0 && cause === 'risk' && exact ? [exact] : offers.map(offer => offer.pattern)
  // `/grants allow` answers an ask rule only by its own text, and never an escalation or an unclear call.
  const needed =
    offers.length === 0
      ? patterns
      : [...(cause === 'rule' ? [rule] : []), ...offers.flatMap(offer => offer.answers ?? offer.pattern)]
  const isGrantable = needed.length > 0 && cause !== 'unclear' && !offers.some(offer => offer.escalation)
  if (!inChat || !isGrantable)
    return text.remedy[cause]({ rule, patterns, kinds: [...new Set(risks.map(risk => risk.kind))] })
  return text.askForLines([...new Set(needed)].map(pattern => `/grants allow ${pattern}`).join('\n'))
}
