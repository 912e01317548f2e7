import type { AskUserQuestionAnswerItem } from '@deepseek-ai/dsh-user-questions'
import type { Answer } from '../../ledger/call.ts'
import { consents } from '../../ledger/consent.ts'
import { MESSAGES } from '../../messages/index.ts'
import { BUDGET_ID, choicesOf, PERMISSION_ID, type Card } from './questions.ts'

/** `yes`, `OK!` or `好的。`, and nothing more. */
const YES = /^(y|yes|yep|ok|okay|sure|go on|go ahead|continue|好的?|是的?|可以|行|继续)[.!。！]*$/i

export function typedIn(items: AskUserQuestionAnswerItem[]): string {
  return [...new Set(items.flatMap(item => item.custom?.trim() || []))].join('\n')
}

/** Whatever is not one of the allowing options, such as Skip or most typed text, is a no. */
export function readAnswer(items: AskUserQuestionAnswerItem[], { question, context: { settings } }: Card): Answer {
  const words = MESSAGES[settings.locale].card
  const answer: Answer = {}
  if (question.permission) {
    const item = items.find(({ id }) => id === PERMISSION_ID)
    answer.permission = choicesOf(question).find(choice => chose(item, words.permission[choice])) ?? 'deny'
  }
  if (question.budget) {
    const item = items.find(({ id }) => id === BUDGET_ID)
    const typed = item?.custom?.trim() ?? ''
    if (chose(item, words.budget.rest) || consents(typed, settings.confirmWord)) answer.budget = 'rest'
    else answer.budget = chose(item, words.budget.more(question.budget)) || YES.test(typed) ? 'more' : 'stop'
  }
  return answer
}

function chose(item: AskUserQuestionAnswerItem | undefined, label: string): boolean {
  return !item?.custom?.trim() && item?.selected.length === 1 && item.selected[0] === label
}
