import type { AskUserQuestionAnswerItem, AskUserQuestionItem } from '@deepseek-ai/dsh-user-questions'
import { consents } from '../ledger/consent.ts'
import type { Permission, Question } from '../ledger/decide.ts'
import type { Settings } from '../ledger/settings.ts'
import { printable } from '../printable.ts'
import type { GatedCall } from './call.ts'
import { viewOf } from './call-view.ts'
import { codeSpan } from './markdown.ts'
import { joinSentences, MESSAGES } from '../messages/index.ts'
import type { Text } from '../messages/en/gate.ts'

export interface Answer {
  permission?: 'once' | 'session' | 'workspace' | 'deny'
  budget?: 'more' | 'rest' | 'stop'
  /** What the user typed instead of choosing. */
  typed?: string
}

export function cardFor(call: GatedCall, question: Question): AskUserQuestionItem[] {
  const text = MESSAGES[call.settings.locale].gate
  const { permission, budget, ifAgreed } = question
  return [
    ...(permission ? [permissionQuestion(call, permission, ifAgreed.escalation, text)] : []),
    ...(budget ? [budgetQuestion(call, text)] : []),
  ]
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
export function reasonsFor(permission: Permission, text: Text, quote: (text: string) => string = String): string[] {
  return [
    text.why[permission.cause](quote(permission.rule ?? '')),
    ...(permission.reason ? [quote(permission.reason)] : []),
  ]
}

function chose(item: AskUserQuestionAnswerItem | undefined, label: string): boolean {
  return !item?.custom?.trim() && item?.selected.length === 1 && item.selected[0] === label
}

function choicesFor({ offers }: Permission): NonNullable<Answer['permission']>[] {
  return offers.length > 0 ? ['once', 'session', 'workspace', 'deny'] : ['once', 'deny']
}

function permissionQuestion(
  call: GatedCall,
  permission: Permission,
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

function budgetQuestion(call: GatedCall, text: Text): AskUserQuestionItem {
  const words = text.budget
  const { askReason, hardLimit } = call.settings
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
