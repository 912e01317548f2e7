import type { ReactNode } from 'react'
import type { Query, Timeline as Page } from '../audit/tab-view.ts'
import { usePage } from './page.ts'
import { TurnLines } from './turn.tsx'

interface Props {
  timeline: Page
  query: Query
  onQuery(query: Query): void
  onTurnPage(query: Query): void
}

export function Timeline({ timeline, query: { filter, search }, onQuery, onTurnPage }: Props): ReactNode {
  const { timeline: words } = usePage().words
  const { turns, filters, start, end, total, pageSize } = timeline
  const turnTo = (pageEnd: number): void => onTurnPage({ filter, search, end: pageEnd < total ? pageEnd : undefined })
  return (
    <>
      <div className="gl-filters">
        {filters.map(({ filter: each, label, count }) => (
          <button key={each} aria-pressed={each === filter} onClick={() => onQuery({ filter: each, search })}>
            {label} <span>{count}</span>
          </button>
        ))}
        <input
          type="search"
          placeholder={words.search}
          aria-label={words.search}
          value={search}
          onChange={event => onQuery({ filter, search: event.target.value })}
        />
      </div>
      {turns.length === 0 && <p className="gl-empty">{search || filter !== 'all' ? words.noMatch : words.none}</p>}
      {turns.map(turn => (
        <TurnLines key={turn.turn} {...turn} />
      ))}
      {end - start < total && (
        <div className="gl-pages">
          <button className="gl-button" disabled={end >= total} onClick={() => turnTo(end + pageSize)}>
            {words.newer}
          </button>
          {words.range(total - end + 1, total - start, total)}
          <button className="gl-button" disabled={start === 0} onClick={() => turnTo(start)}>
            {words.older}
          </button>
        </div>
      )}
    </>
  )
}
