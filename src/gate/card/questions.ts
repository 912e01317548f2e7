import type { AskUserQuestionItem } from '@deepseek-ai/dsh-user-questions'
import { maskSecrets } from '../../analysis/secrets.ts'
import type { Answer, Question, Request } from '../../ledger/call.ts'
import { grantSetsOf } from '../../ledger/held.ts'
import type { Situation } from '../../ledger/state.ts'
import { describeRisk } from '../../messages/describe-risk.ts'
import { joinSentences, MESSAGES, type Messages } from '../../messages/index.ts'
import { printable } from '../../printable.ts'
import { describeOffer } from '../../rules/describe.ts'
import { shortfallOf } from '../../rules/shortfall.ts'
import type { Ask } from '../../rules/types.ts'
import { describeCall, describeTargets } from './call.ts'
import { codeBlock, codeSpan, plain } from './markdown.ts'

/** All that a card is made from. */
export interface Card extends Situation {
  request: Request
  question: Question
  /** How many more calls wait behind this one. */
  others: number
  /** What a `/grants` line that was typed into the last card printed. */
  printed?: string
}

/** The web client styles a card by these ids. */
export const PERMISSION_ID = 'grant-ledger.permission'
export const BUDGET_ID = 'grant-ledger.budget'

export function questionsOf(card: Card): AskUserQuestionItem[] {
  const { permission, budget } = card.question
  const messages = MESSAGES[card.context.settings.locale]
  return [
    ...(permission ? [permissionQuestion(card, permission, messages)] : []),
    ...(budget ? [budgetQuestion(card, budget, messages)] : []),
  ]
}

export function choicesOf({ permission, trust }: Question): NonNullable<Answer['permission']>[] {
  const lasting = permission?.offers.length ? (['session', 'workspace'] as const) : []
  return ['once', ...lasting, ...(trust ? (['trust'] as const) : []), 'deny']
}

/** For dsh's own prompt. dsh logs it, so it holds the masked summary and not the whole call. */
export function approvalReason({ request, question, context: { settings } }: Card): string {
  const { permission, budget, escalation, othersAsk } = question
  const messages = MESSAGES[settings.locale]
  return joinSentences([
    othersAsk?.reason,
    `${request.analysis.toolName} ${printable(request.analysis.summary)}:`,
    escalation && messages.card.escalation(escalation),
    ...(permission ? [...stakesOf(permission, messages), ...reasonsFor(permission, messages)] : []),
    ...(budget ? [messages.card.budget.approvalHint(budget), settings.askReason] : []),
  ])
}

export function stakesOf({ risks = [] }: Partial<Pick<Ask, 'risks'>>, messages: Messages): string[] {
  return risks.map(risk => messages.card.sentence(describeRisk(risk, messages)))
}

/** Why a call needs permission, besides what it risks. `quote` keeps a rule as text where the sentences are Markdown. */
export function reasonsFor(
  { cause, rule = '', reason }: Ask,
  { card }: Messages,
  quote: (text: string) => string = String,
): string[] {
  return [...(cause === 'risk' ? [] : [card.why[cause](quote(maskSecrets(rule)))]), ...(reason ? [quote(reason)] : [])]
}

function permissionQuestion(card: Card, permission: Ask, messages: Messages): AskUserQuestionItem {
  const { request, question, state, context } = card
  const words = messages.card
  const { offers, risks } = permission
  const { justification } = request.analysis.arguments
  // No allow rule answers an escalation, whatever it spells.
  const held = [...(question.escalation ? [] : [context.settings.allow]), ...grantSetsOf(card)]
  const shortfall = shortfallOf(request.analysis, held, risks, messages)
  const remembered = offers.map(offer => {
    const meaning = describeOffer(offer, messages)
    // An exact pattern is the call again, or a digest; a tool's pattern is its name.
    const isSaid = offer.pattern.includes('(=') || meaning.includes(offer.pattern)
    return plain(meaning) + (isSaid ? '' : ` (${codeSpan(offer.pattern)})`)
  })
  const paragraphs = [
    ...describeCall(request, words),
    ...stakesOf(permission, messages).map(stake => `**${plain(stake)}**`),
    question.escalation &&
      joinSentences([
        `**${words.escalation(question.escalation)}**`,
        typeof justification === 'string' ? words.justification(codeSpan(maskSecrets(justification))) : undefined,
      ]),
    joinSentences([
      ...reasonsFor(permission, messages, codeSpan),
      shortfall && plain(shortfall),
      risks.length === 0 ? describeTargets(request, words) : undefined,
    ]),
    ...[state.session, state.workspace].map(
      ({ damage }) => damage?.suspended && words.suspended(codeSpan(messages.audit.flaw(damage.flaw))),
    ),
    offers.length > 0 && words.remembers(remembered),
    question.trust && words.trustRules(question.trust.rules.allow.rules.map(rule => codeSpan(rule.text))),
  ]
  const { hints } = words.permission
  return {
    id: PERMISSION_ID,
    header: headerOf(card, risks[0] ? words.risks[risks[0].kind] : words.permission.header, words),
    question: words.permission.question,
    detail: detailOf(card, paragraphs),
    options: choicesOf(question).map(choice => ({ label: words.permission[choice], description: hints[choice] })),
  }
}

function budgetQuestion(card: Card, more: number, { card: words }: Messages): AskUserQuestionItem {
  const { request, question, state, context } = card
  const { askReason, confirmWord } = context.settings
  const { budget } = words
  // After a permission question, the answer here is about the turn: the call itself may have been denied.
  const alone = !question.permission
  return {
    id: BUDGET_ID,
    header: headerOf(card, budget.header, words),
    question: joinSentences([budget.question(state.budget.used), askReason]),
    detail: detailOf(card, [...(alone ? describeCall(request, words) : []), budget.word(codeSpan(confirmWord))]),
    options: [
      { label: budget.more(more), description: alone ? budget.moreHint : undefined },
      { label: budget.rest, description: budget.restHint },
      { label: budget.stop, description: budget.stopHint },
    ],
  }
}

function headerOf({ others, context: { settings } }: Card, title: string, words: Messages['card']): string {
  const { askTimeout } = settings
  return [title, others > 0 && words.othersWait(others), askTimeout && words.expires(askTimeout)]
    .filter(Boolean)
    .join(' · ')
}

function detailOf({ printed }: Card, paragraphs: (string | false | 0 | undefined)[]): string {
  return [printed && codeBlock(printed), ...paragraphs].filter(Boolean).join('\n\n')
}
