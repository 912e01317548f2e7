import { basename, dirname, join } from 'node:path'
import { builtInTool } from '../analysis/tools.ts'
import type { HeldGrant } from '../ledger/entry.ts'
import { describeRisk } from '../messages/describe-risk.ts'
import type { Words } from '../messages/en/tab.ts'
import { MESSAGES, type Locale } from '../messages/index.ts'
import { TAB_WORDS } from '../messages/tab.ts'
import type { DecisionRow, Row } from './row.ts'

/** A few words, and after them any rule, path or id. */
export type Detail = [words: string, code?: string]

/** A row in the words that the tab shows, which are also the words that its search looks in. */
export interface Line {
  kind: Row['kind']
  time: number
  event: keyof Words['event']
  tool?: string
  /** The call, rule or file that it is about. */
  subject?: string
  stakes?: [risk: string, atStake: string][]
  details: Detail[]
}

/** The tools that start or steer another agent, such as `subagent_fork`. */
const DELEGATES = /^(subagent|ralph|spawn_teammate|followup_task|send_message)/

export function lineOf(row: Row, isWaiting: boolean, locale: Locale): Line {
  const words = TAB_WORDS[locale]
  const { kind, time } = row
  switch (row.kind) {
    case 'decision': {
      const event = isWaiting ? 'waiting' : eventOf(row)
      const messages = MESSAGES[locale]
      const stakes: Line['stakes'] = row.stakes?.map(each => [
        messages.card.risks[each.kind],
        describeRisk(each, messages),
      ])
      const why: Detail[] = isWaiting ? [[words.call.waiting]] : groundsOf(row, words)
      return { kind, time, event, ...callOf(row), stakes, details: [...why, ...circumstancesOf(row, words)] }
    }
    case 'approval': {
      const ending = isWaiting ? words.call.waiting : outcomeOf(row.outcome, words)
      const details = present([ending], row.reason && [words.call.reason(row.reason)])
      return { kind, time, event: isWaiting ? 'waiting' : 'approval', ...callOf(row), details }
    }
    case 'grant':
    case 'revoke': {
      const details = present(row.escalation && [words.grants.escalation(row.escalation)], ...termsOf(row, locale))
      return { kind, time, event: row.deny ? 'forbid' : row.kind, subject: row.rule, details }
    }
    case 'trust':
      return { kind, time, event: 'trust', subject: row.file, details: [] }
    case 'budget': {
      const { action, extended, cause } = words.budget
      const what = row.action === 'extended' ? extended(row.more ?? 0) : action[row.action]
      return { kind, time, event: 'budget', details: [[what], [cause[row.cause]]] }
    }
  }
}

/** Where and how long a grant holds, and its id. */
export function termsOf({ id, scope, expires }: Pick<HeldGrant, 'id' | 'scope' | 'expires'>, locale: Locale): Detail[] {
  const { grants, scope: scopes } = TAB_WORDS[locale]
  return present(
    [scopes[scope]],
    expires && [grants.expires(new Date(expires).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' }))],
    ['', id],
  )
}

export function textOf({ event, tool, subject, stakes = [], details }: Line, words: Words): string {
  return [words.event[event], tool, subject, ...stakes.flat(), ...details.flat()].join(' ')
}

function eventOf({ ran, verdict, cause }: DecisionRow): Line['event'] {
  if (ran) return 'allowed'
  return verdict === 'allow' || cause === 'unanswered' ? 'blocked' : 'denied'
}

function callOf({ tool, summary }: { tool: string; summary?: string }): Pick<Line, 'tool' | 'subject'> {
  return { tool, subject: summary === tool ? undefined : summary }
}

/** What decided, and then the rule or the grants that had a part in it. */
function groundsOf(row: DecisionRow, words: Words): Detail[] {
  const { by, rule, source, reason, scope, outcome } = row
  const ending = wordFor(row.cause, words.cause)
  const isByRule = by === 'rule' || by === 'grant'
  const ids = row.ids?.join(', ') ?? row.id
  return present(
    ending ? [ending] : !isByRule && [deciderOf(row, words)],
    outcome && [outcomeOf(outcome, words)],
    rule && [by !== 'grant' ? words.by.rule : row.verdict === 'deny' ? words.grants.denial : words.by.grant, rule],
    reason && [words.call.reason(reason)],
    source && [words.call.source, join(basename(dirname(source)), basename(source))],
    scope && [words.scope[scope]],
    ids && [by === 'grant' ? '' : words.by.grant, ids],
  )
}

/** The gate lets the agent's own housekeeping pass as it does a read. */
function deciderOf({ by, tool }: DecisionRow, words: Words): string {
  if (by !== 'read' || builtInTool(tool)?.kind !== 'bookkeeping') return words.by[by]
  return DELEGATES.test(tool) ? words.call.delegation : words.call.bookkeeping
}

function circumstancesOf({ escalation, agent, label, directory, counted }: DecisionRow, { call }: Words): Detail[] {
  return present(
    escalation && [call.escalation(escalation)],
    agent && [call.subagent(label ?? agent)],
    directory === null ? [call.unknownDirectory] : directory && [call.directory, directory],
    counted && [call.counted],
  )
}

function outcomeOf(outcome: string = 'unanswered', words: Words): string {
  return wordFor(outcome, words.outcome) ?? outcome
}

/** A log may hold a code that this release has no words for. */
function wordFor(code: string | undefined, words: Record<string, string>): string | undefined {
  return code !== undefined && Object.hasOwn(words, code) ? words[code] : undefined
}

function present(...details: (Detail | '' | 0 | false | undefined)[]): Detail[] {
  return details.filter(detail => Array.isArray(detail))
}
