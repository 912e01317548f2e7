import { basename } from 'node:path'
import { styleText } from 'node:util'
import type { DecisionRow, GrantRow, Row } from './row.ts'
import type { Problem } from './rows.ts'
import { table } from './table.ts'
import type { Text } from '../messages/en/audit.ts'

type Style = Parameters<typeof styleText>[0]
type Cells = [event: string, by: string, call: string, detail: string]

export interface Screen {
  width?: number
  colour?: boolean
}

const STYLES: Record<'allow' | 'deny' | Exclude<Row['kind'], 'decision'>, Style> = {
  allow: 'green',
  deny: 'red',
  trust: 'cyan',
  approval: 'yellow',
  grant: 'cyan',
  revoke: 'cyan',
  budget: 'magenta',
}
/** On a narrower screen the time and the turn give way to the call. */
const LEAST_WIDTH_FOR_TIMES = 72
const TIME_COLUMNS = 2

/** The rows as a table, with a line for the date wherever it changes. */
export function renderRows(rows: readonly Row[], text: Text, { width, colour }: Screen = {}): string[] {
  const styleOf = (row: Row): Style => STYLES[row.kind === 'decision' ? (row.ran ? 'allow' : 'deny') : row.kind]
  const skipped = width !== undefined && width < LEAST_WIDTH_FOR_TIMES ? TIME_COLUMNS : 0
  const paint = (cell: string, column: number, at: number): string => {
    const style = at === 0 ? 'bold' : column + skipped === TIME_COLUMNS && styleOf(rows[at - 1]!)
    return colour && style ? styleText(style, cell, { validateStream: false }) : cell
  }
  const cells = rows.map(row => [clockOf(row.time), String(row.turn), ...cellsOf(row, text)])
  const [head = '', ...lines] = table(
    [text.columns, ...cells].map(row => row.slice(skipped)),
    { width, paint },
  )
  const days = rows.map(row => dayOf(row.time))
  return [head, ...lines.flatMap((line, at) => (at > 0 && days[at] !== days[at - 1] ? [days[at]!, line] : line))]
}

export function describeProblem(problem: Problem, text: Text): string {
  return `${timeOf(problem.time)}: ${text.unreadable(problem.flaw)}`
}

export function callOf({ tool, summary }: { tool: string; summary?: string }): string {
  return summary && summary !== tool ? `${tool} ${summary}` : tool
}

export function timeOf(time: number): string {
  return `${dayOf(time)} ${clockOf(time)}`
}

export function clockOf(time: number): string {
  const date = new Date(time)
  return twoDigits([date.getHours(), date.getMinutes(), date.getSeconds()]).join(':')
}

export function dayOf(time: number): string {
  const date = new Date(time)
  return twoDigits([date.getFullYear(), date.getMonth() + 1, date.getDate()]).join('-')
}

function twoDigits(numbers: number[]): string[] {
  return numbers.map(number => String(number).padStart(2, '0'))
}

function cellsOf(row: Row, text: Text): Cells {
  const { word } = text
  switch (row.kind) {
    case 'decision': {
      const call = spaced(row.agent && '↳', row.label && `[${row.label}]`, callOf(row))
      return [word(endingOf(row)) + (row.counted ? '*' : ''), word(row.by), call, detailOf(row, text)]
    }
    case 'grant':
    case 'revoke':
      return [word(row.kind), word('user'), row.rule, spaced(row.id, word(row.scope), termsOf(row, text))]
    case 'trust':
      return [word(row.kind), word('user'), row.file, '']
    case 'budget':
      return [word(row.kind), word(row.cause), spaced(word(row.action), row.more && `+${row.more}`), '']
    case 'approval':
      return [word(row.kind), 'dsh', callOf(row), spaced(word(row.outcome ?? 'unanswered'), row.reason)]
  }
}

/** What a grant says besides its rule. */
export function termsOf(
  { deny, escalation, expires }: Pick<GrantRow, 'deny' | 'escalation' | 'expires'>,
  text: Text,
): string {
  return spaced(deny && text.denial, escalation && text.sandbox(escalation), expires && text.until(timeOf(expires)))
}

function detailOf(row: DecisionRow, text: Text): string {
  const ending = row.outcome ?? (row.cause === row.by && row.verdict !== 'allow' ? undefined : row.cause)
  const stakes = row.stakes?.map(
    ({ kind, items }) => `(${[text.word(kind), items.join(', ')].filter(Boolean).join(': ')})`,
  )
  return spaced(
    ending && text.word(ending),
    row.ids?.join(' ') ?? row.id,
    row.rule,
    row.source && basename(row.source),
    row.escalation && text.sandbox(row.escalation),
    stakes?.join(' '),
  )
}

/** `blocked`: the gate let the call through, and something else then stopped it. */
function endingOf({ ran, verdict }: DecisionRow): string {
  return ran ? 'allow' : verdict === 'allow' ? 'blocked' : 'deny'
}

function spaced(...parts: (string | 0 | undefined)[]): string {
  return parts.filter(Boolean).join(' ')
}
