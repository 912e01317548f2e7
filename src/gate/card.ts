import type { AskUserQuestionAnswerItem, AskUserQuestionItem } from '@deepseek-ai/dsh-user-questions'
import { consents } from '../ledger/consent.ts'
import type { Permission, Question } from '../ledger/decide.ts'
import type { Settings } from '../ledger/settings.ts'
import type { GatedCall } from './call.ts'
import { codeBlock, codeSpan } from './markdown.ts'
import { TEXT, type Text } from './text/index.ts'

export interface Answer {
  permission?: 'once' | 'session' | 'workspace' | 'deny'
  budget?: 'more' | 'rest' | 'stop'
  /** What the user typed instead of choosing. */
  typed?: string
}

const LONGEST_SPAN = 60
const MOST_TARGETS = 20

export function cardFor(call: GatedCall, question: Question): AskUserQuestionItem[] {
  const text = TEXT[call.settings.locale]
  const { permission, budget, ifAgreed } = question
  return [
    ...(permission ? [permissionQuestion(call, permission, ifAgreed.escalation, text)] : []),
    ...(budget ? [budgetQuestion(call, text)] : []),
  ]
}

/** Whatever is not one of the allowing options, such as typed text or Skip, is a refusal. */
export function readAnswer(items: AskUserQuestionAnswerItem[], question: Question, settings: Settings): Answer {
  const text = TEXT[settings.locale]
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
  const patterns = permission.offers.map(offer => codeSpan(offer.pattern)).join(', ')
  return {
    id: 'permission',
    header: words.header,
    question: words.question,
    detail: [why.join(' '), patterns ? `${words.remembers} ${patterns}` : words.onceOnly, ...describe(call, text)].join(
      '\n\n',
    ),
    options: choicesFor(permission).map(choice => ({ label: words[choice], description: words[`${choice}Hint`] })),
  }
}

function budgetQuestion(call: GatedCall, text: Text): AskUserQuestionItem {
  const words = text.budget
  const { askReason, hardLimit } = call.settings
  return {
    id: 'budget',
    header: words.header,
    question: [words.question(call.ledger.budget.used + 1), askReason].filter(Boolean).join(' '),
    detail: describe(call, text).join('\n\n'),
    options: [
      { label: words.more(hardLimit), description: words.moreHint },
      { label: words.rest, description: words.restHint },
      { label: words.stop, description: words.stopHint },
    ],
  }
}

/** The whole call, as Markdown paragraphs. */
function describe({ exec, analysis, subagent }: GatedCall, text: Text): string[] {
  const { arguments: args } = exec
  const fields = typeof args === 'object' && args !== null ? Object.entries(args) : [['arguments', args] as const]
  const targets = analysis?.targets ?? []
  const shownTargets = [
    ...targets.slice(0, MOST_TARGETS).map(codeSpan),
    ...(targets.length > MOST_TARGETS ? ['…'] : []),
  ]
  return [
    [codeSpan(exec.name), subagent && text.askedBy(codeSpan(subagent))].filter(Boolean).join(' · '),
    ...fields.map(([name, value]) => describeField(name, value)),
    ...(targets.length > 0 ? [`${text.permission.changes} ${shownTargets.join(', ')}`] : []),
  ]
}

function describeField(name: string, value: unknown): string {
  const shown = typeof value === 'string' ? value : JSON.stringify(value, undefined, 2)
  const inline = name !== 'command' && shown.length <= LONGEST_SPAN && !shown.includes('\n')
  return inline ? `${codeSpan(name)}: ${codeSpan(shown)}` : `${codeSpan(name)}:\n${codeBlock(shown)}`
}
