import type { AskUserQuestionAnswerItem, AskUserQuestionItem } from '@deepseek-ai/dsh-user-questions'
import { consents } from '../ledger/consent.ts'
import { maskSecrets } from '../analysis/secrets.ts'
import type { Answer, Question } from '../ledger/call.ts'
import type { Ask } from '../rules/types.ts'
import type { Settings } from '../ledger/settings.ts'
import { printable } from '../printable.ts'
import { askerOf, viewOf, type Asking } from './call-view.ts'
import { codeSpan } from './markdown.ts'
import { joinSentences, MESSAGES } from '../messages/index.ts'
import type { Text } from '../messages/en/gate.ts'

export function cardFor(call: Asking): AskUserQuestionItem[] {
  const text = MESSAGES[call.store.config.settings().locale].gate
  const { permission, budget, escalation } = call.question
  return [
    ...(permission ? [permissionQuestion(call, permission, escalation, text)] : []),
    ...(budget ? [budgetQuestion(call, text)] : []),
  ]
}

/** dsh logs the reason, so it holds the masked summary and not the whole call. */
export function approvalReason(call: Asking): string {
  const { permission, budget, escalation, othersAsk } = call.question
  const { locale, askReason } = call.store.config.settings()
  const text = MESSAGES[locale].gate
  return joinSentences([
    othersAsk?.reason,
    askerOf(call, text, label => JSON.stringify(maskSecrets(label))),
    `${call.exec.name} ${printable(call.request.analysis.summary)}:`,
    escalation && text.permission.escalation(escalation),
    ...(permission ? reasonsFor(permission, text) : []),
    ...(budget ? [text.budget.approvalHint(budget), askReason] : []),
  ])
}

/** Whatever is not one of the allowing options, such as typed text or Skip, is a refusal. */
export function readAnswer(items: AskUserQuestionAnswerItem[], question: Question, settings: Settings): Answer {
  const text = MESSAGES[settings.locale].gate
  const answer: Answer = {}
  if (question.permission) {
    const item = items.find(({ id }) => id === 'permission')
    answer.typed = item?.custom
    answer.permission = choicesFor(question.permission).find(choice => chose(item, text.permission[choice])) ?? 'deny'
  }
  if (question.budget) {
    const item = items.find(({ id }) => id === 'budget')
    if (chose(item, text.budget.more(settings.hardLimit))) answer.budget = 'more'
    else if (chose(item, text.budget.rest) || consents(item?.custom ?? '', settings.confirmWord)) answer.budget = 'rest'
    else Object.assign(answer, { budget: 'stop', typed: [answer.typed, item?.custom].filter(Boolean).join('\n') })
  }
  return answer
}

/** Why a call needs permission, as sentences. `quote` keeps a rule as text where the sentences are Markdown. */
export function reasonsFor(permission: Ask, text: Text, quote: (text: string) => string = String): string[] {
  return [
    text.why[permission.cause](quote(permission.rule ?? '')),
    ...(permission.reason ? [quote(permission.reason)] : []),
  ]
}

function chose(item: AskUserQuestionAnswerItem | undefined, label: string): boolean {
  return !item?.custom?.trim() && item?.selected.length === 1 && item.selected[0] === label
}

function choicesFor({ offers }: Ask): NonNullable<Answer['permission']>[] {
  return offers.length > 0 ? ['once', 'session', 'workspace', 'deny'] : ['once', 'deny']
}

function permissionQuestion(
  call: Asking,
  permission: Ask,
  escalation: string | undefined,
  text: Text,
): AskUserQuestionItem {
  const words = text.permission
  const why = [
    ...(escalation ? [words.escalation(codeSpan(escalation))] : []),
    ...reasonsFor(permission, text, codeSpan),
  ]
  for (const { damage } of [call.ledger.grants, call.ledger.journal.grants()]) {
    if (damage?.suspended) why.push(words.suspended(codeSpan(damage.problem)))
  }
  const patterns = permission.offers.map(offer => offer.pattern)
  why.push(patterns.length > 0 ? `${words.remembers} ${patterns.map(codeSpan).join(', ')}` : words.onceOnly)
  // Below a long call the options are all that is in view, so they name the patterns again.
  const hints = words.hints(printable(patterns.join(', ')))
  return {
    id: 'permission',
    header: words.header,
    question: words.question,
    detail: viewOf(call, text, joinSentences(why)),
    options: choicesFor(permission).map(choice => ({ label: words[choice], description: hints[choice] })),
  }
}

function budgetQuestion(call: Asking, text: Text): AskUserQuestionItem {
  const words = text.budget
  const { askReason, hardLimit } = call.store.config.settings()
  return {
    id: 'budget',
    header: words.header,
    question: joinSentences([words.question(call.ledger.budget.used + 1), askReason]),
    detail: viewOf(call, text),
    options: [
      { label: words.more(hardLimit), description: words.moreHint },
      { label: words.rest, description: words.restHint },
      { label: words.stop, description: words.stopHint },
    ],
  }
}
