import { styleText } from 'node:util'
import type { DecisionRow, Row } from './row.ts'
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
  return `${dayOf(problem.time)} ${clockOf(problem.time)}: ${text.unreadable(problem.problem)}`
}

export function callOf({ tool, summary }: { tool: string; summary?: string }): string {
  return summary && summary !== tool ? `${tool} ${summary}` : tool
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
      const cause = row.cause === row.by ? undefined : row.cause
      const detail = spaced(
        row.ids?.join(' ') ?? row.id,
        row.rule,
        row.outcome ? word(row.outcome) : cause && word(cause),
      )
      return [
        word(endingOf(row)) + (row.counted ? '*' : ''),
        word(row.by),
        spaced(row.agent && '↳', callOf(row)),
        detail,
      ]
    }
    case 'grant':
    case 'revoke':
      return [word(row.kind), word('user'), row.rule, spaced(row.id, word(row.scope), row.escalation)]
    case 'trust':
      return [word(row.kind), word('user'), row.file, '']
    case 'budget':
      return [word(row.kind), word(row.cause), spaced(word(row.action), row.more && `+${row.more}`), '']
    case 'approval':
      return [word(row.kind), 'dsh', callOf(row), spaced(word(row.outcome ?? 'unanswered'), row.reason)]
  }
}

/** `blocked`: the gate let the call through, and something else then stopped it. */
function endingOf({ ran, verdict }: DecisionRow): string {
  return ran ? 'allow' : verdict === 'allow' ? 'blocked' : 'deny'
}

function spaced(...parts: (string | 0 | undefined)[]): string {
  return parts.filter(Boolean).join(' ')
}
