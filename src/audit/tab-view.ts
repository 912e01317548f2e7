import type { HeldGrant } from '../ledger/entry.ts'
import type { Grants } from '../ledger/state.ts'
import type { DecisionRow } from './rows.ts'

const PAGE_SIZE = 50

const ran = (row: DecisionRow): boolean => row.verdict === 'allow' || row.outcome === 'allowed-once'

export const FILTERS = {
  all: (): boolean => true,
  allowed: ran,
  denied: (row: DecisionRow): boolean => !ran(row),
  asked: (row: DecisionRow): boolean => row.by === 'user' || row.verdict === 'ask',
  counted: (row: DecisionRow): boolean => row.counted,
}

export type Filter = keyof typeof FILTERS

export interface Query {
  filter: Filter
  /** Words that must all be in a decision's tool, call, rule or grant ids. */
  search: string
  /** Where the page ends, counted from the oldest match so that new decisions don't shift it. Unset: the newest. */
  end?: number
}

export interface DecisionPage {
  /** Newest first. */
  rows: DecisionRow[]
  /** How many decisions match the search, under each filter. */
  counts: Record<Filter, number>
  /** The page holds the matches from `start` up to `end`. */
  start: number
  end: number
  pageSize: number
}

/** All that the Ledger tab shows. Its size doesn't grow with the log. */
export interface TabView {
  grants: (HeldGrant & { uses: number })[]
  damage: NonNullable<Grants['damage']>[]
  decisions: DecisionPage
}

export function pageOf(decisions: readonly DecisionRow[], query: Query): DecisionPage {
  const words = query.search.toLowerCase().match(/\S+/g)
  const found = words ? decisions.filter(row => mentions(row, words)) : decisions
  const counts = Object.entries(FILTERS).map(([filter, passes]) => [filter, found.filter(passes).length])
  const matches = found.filter(FILTERS[query.filter])
  const end = Math.min(query.end ?? Infinity, matches.length)
  const start = Math.max(0, end - PAGE_SIZE)
  const rows = matches.slice(start, end).toReversed()
  return { rows, counts: Object.fromEntries(counts), start, end, pageSize: PAGE_SIZE }
}

function mentions({ tool, summary, rule = '', id = '', ids = [id] }: DecisionRow, words: string[]): boolean {
  const text = `${tool} ${summary} ${rule} ${ids.join(' ')}`.toLowerCase()
  return words.every(word => text.includes(word))
}
