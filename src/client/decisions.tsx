import { useRef, type ReactNode } from 'react'
import type { DecisionPage, Filter, Query } from '../audit/tab-view.ts'
import { Decision } from './decision.tsx'
import type { Translate } from './dsh.ts'

interface Props {
  t: Translate
  page: DecisionPage
  query: Query
  onQuery(query: Query): void
}

export function Decisions({ t, page, query, onQuery }: Props): ReactNode {
  const { rows, counts, start, end, pageSize } = page
  const { filter, search } = query
  const total = counts[filter]
  const whyEmpty = search || counts.all > 0 ? 'decisions.noMatch' : 'decisions.none'
  const top = useRef<HTMLElement>(null)
  const turnTo = (pageEnd: number): void => {
    onQuery({ filter, search, end: pageEnd < total ? pageEnd : undefined })
    top.current?.scrollIntoView()
  }
  return (
    <section aria-label={t('decisions')} ref={top}>
      <h2>{t('decisions')}</h2>
      <div className="gl-filters">
        {(Object.keys(counts) as Filter[]).map(each => (
          <button key={each} aria-pressed={each === filter} onClick={() => onQuery({ filter: each, search })}>
            {t(`filter.${each}`)} <span>{counts[each]}</span>
          </button>
        ))}
        <input
          type="search"
          placeholder={t('search')}
          aria-label={t('search')}
          value={search}
          onChange={event => onQuery({ filter, search: event.target.value })}
        />
      </div>
      {rows.length === 0 && <p className="gl-empty">{t(whyEmpty)}</p>}
      <ul>
        {rows.map((row, index) => (
          <Decision key={end - index} t={t} row={row} />
        ))}
      </ul>
      {rows.length < total && (
        <div className="gl-pages">
          <button className="gl-button" disabled={end >= total} onClick={() => turnTo(end + pageSize)}>
            {t('page.newer')}
          </button>
          {t('page.range', { first: total - end + 1, last: total - start, total })}
          <button className="gl-button" disabled={start === 0} onClick={() => turnTo(start)}>
            {t('page.older')}
          </button>
        </div>
      )}
    </section>
  )
}
