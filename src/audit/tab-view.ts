import { RISK_KINDS, type RiskKind } from '../analysis/risk/risk.ts'
import { MESSAGES, type Locale } from '../messages/index.ts'
import { TAB_WORDS } from '../messages/tab.ts'
import { VERDICT_FILTERS, type DecisionRow, type Row } from './row.ts'
import { lineOf, textOf, type Line } from './tab-line.ts'

const PAGE_SIZE = 50
const MOST_LISTED = 200

const CALL_FILTERS = { ...VERDICT_FILTERS, counted: (row: DecisionRow): boolean => row.counted }

export type Filter = 'all' | keyof typeof CALL_FILTERS | RiskKind
export const FILTERS = ['all', ...Object.keys(CALL_FILTERS), ...RISK_KINDS] as Filter[]

export interface Query {
  filter: Filter
  /** Words that a line must all show. */
  search: string
  /** Where the page ends, counted from the oldest match so that new rows don't shift it. Unset: the newest. */
  end?: number
}

/** The start of a list that may be of any length. */
export interface Listed<Item> {
  items: Item[]
  total: number
}

export interface Turn {
  turn: number
  /** What the whole turn is known to have changed, whichever of its lines are on the page. */
  files: Listed<string>
  lines: Line[]
}

export interface Timeline {
  /** Newest first, as are their lines. */
  turns: Turn[]
  /** How many rows match the search under each filter. A risk has a filter only if it occurs. */
  filters: { filter: Filter; label: string; count: number }[]
  /** The page holds the matches from `start` up to `end`, of `total`. */
  start: number
  end: number
  total: number
  pageSize: number
}

/** One page of the rows, and of those that still wait for an answer. Its size doesn't grow with the log. */
export function timelineOf(rows: readonly Row[], waiting: readonly Row[], query: Query, locale: Locale): Timeline {
  const line = (row: Row): Line => lineOf(row, waiting.includes(row), locale)
  const shows = (row: Row, words: string[]): boolean => {
    const text = textOf(line(row), TAB_WORDS[locale]).toLowerCase()
    return words.every(word => text.includes(word))
  }
  const words = query.search.toLowerCase().match(/\S+/g)
  const found = [...rows, ...waiting].filter(row => !words || shows(row, words))
  // A call that waits hasn't run, but isn't denied.
  const under = (filter: Filter): Row[] =>
    found.filter(row => passes(row, filter) && !(filter === 'deny' && waiting.includes(row)))

  const matches = under(query.filter)
  const end = Math.min(query.end ?? Infinity, matches.length)
  const start = Math.max(0, end - PAGE_SIZE)
  const page = Map.groupBy(matches.slice(start, end).toReversed(), row => row.turn)
  const files = filesByTurn(rows.filter(row => page.has(row.turn)))
  const turns = Array.from(page, ([turn, own]) => ({ turn, files: listed(files.get(turn)), lines: own.map(line) }))
  const { risks } = MESSAGES[locale].card
  const labels = { ...TAB_WORDS[locale].timeline.filter, ...risks }
  const filters = FILTERS.map(filter => ({ filter, label: labels[filter], count: under(filter).length })).filter(
    ({ filter, count }) => !(filter in risks) || count > 0 || filter === query.filter,
  )
  return { turns, filters, start, end, total: matches.length, pageSize: PAGE_SIZE }
}

export function listed<Item>(all: Iterable<Item> = []): Listed<Item> {
  const items = [...all]
  return { items: items.slice(0, MOST_LISTED), total: items.length }
}

function passes(row: Row, filter: Filter): boolean {
  if (filter === 'all') return true
  if (row.kind !== 'decision') return false
  if (filter in CALL_FILTERS) return CALL_FILTERS[filter as keyof typeof CALL_FILTERS](row)
  return row.stakes?.some(stake => stake.kind === filter) ?? false
}

function filesByTurn(rows: Row[]): Map<number, Set<string>> {
  const changed = (row: Row): string[] => (row.kind === 'decision' && row.ran && row.files) || []
  const turns = Map.groupBy(rows, row => row.turn)
  return new Map(Array.from(turns, ([turn, own]) => [turn, new Set(own.flatMap(changed))]))
}
