import type { Denial } from '../ledger/call.ts'
import type { Ask } from '../rules/types.ts'
import type { Settings } from '../ledger/settings.ts'
import { reasonsFor } from './card.ts'
import { joinSentences, MESSAGES } from '../messages/index.ts'
import type { Text } from '../messages/en/gate.ts'

/** What the model reads: the real cause, and what to do about it. */
export function denialText(denial: Denial, settings: Settings): string {
  const text = MESSAGES[settings.locale].gate
  const { cause, grants, rule = grants?.[0]?.pattern ?? '', reason, typed } = denial
  const sentences = [
    text.cause[cause](rule),
    reason,
    ...adviceFor(denial, settings, text),
    typed && text.userSaid(typed),
  ]
  return text.denied(joinSentences(sentences))
}

export function faultText({ message }: Error, settings: Settings): string {
  return denialText({ kind: 'deny', by: 'error', cause: 'error', reason: message }, settings)
}

function adviceFor({ by, cause, permission, typed }: Denial, settings: Settings, text: Text): (string | undefined)[] {
  if (cause === 'rule' || (cause === 'denied' && !typed)) return [text.noWorkaround]
  if (permission) return [...reasonsFor(permission, text), remedyFor(permission, cause === 'chat', text)]
  if (by !== 'budget' || cause === 'stopped') return []
  const remedy = cause === 'chat' ? text.askForWord(settings.confirmWord) : text.raiseLimit
  return [text.spent(settings.hardLimit), settings.askReason, remedy]
}

function remedyFor({ cause, rule = '', offers }: Ask, inChat: boolean, text: Text): string {
  const patterns = offers.map(offer => offer.pattern)
  // `/grants allow` answers an ask rule only by its own text, and never an escalation or an unclear call.
  const needed = [...(cause === 'rule' ? [rule] : []), ...offers.flatMap(offer => offer.answers ?? offer.pattern)]
  const isGrantable = needed.length > 0 && cause !== 'unclear' && !offers.some(offer => offer.escalation)
  if (!inChat || !isGrantable) return text.remedy[cause]({ rule, patterns })
  return text.askForLines([...new Set(needed)].map(pattern => `/grants allow ${pattern}`).join('\n'))
}
