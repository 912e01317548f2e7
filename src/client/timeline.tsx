import type { ReactNode } from 'react'
import type { Filter, Query, Timeline as Page } from '../audit/tab-view.ts'
import { usePage } from './page.ts'
import { TurnLines } from './turn.tsx'

interface Props {
  timeline: Page
  query: Query
  onQuery(query: Query): void
  onTurnPage(query: Query): void
}

export function Timeline({ timeline, query: { filter, search }, onQuery, onTurnPage }: Props): ReactNode {
  const { timeline: words, risk } = usePage().words
  const { turns, counts, start, end, pageSize } = timeline
  const total = counts[filter]
  const labels = { ...words.filter, ...risk }
  const filters = (Object.keys(counts) as Filter[]).filter(each => !(each in risk) || counts[each] || each === filter)
  const turnTo = (pageEnd: number): void => onTurnPage({ filter, search, end: pageEnd < total ? pageEnd : undefined })
  return (
    <>
      <div className="gl-filters">
        {filters.map(each => (
          <button key={each} aria-pressed={each === filter} onClick={() => onQuery({ filter: each, search })}>
            {labels[each]} <span>{counts[each]}</span>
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
      {turns.length === 0 && <p className="gl-empty">{search || counts.all > 0 ? words.noMatch : words.none}</p>}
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
