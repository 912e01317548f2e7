import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { Query } from '../audit/tab-view.ts'
import { Grants } from './grants.tsx'
import { GateAlert } from './notices.tsx'
import { useLive, usePage } from './page.ts'
import { Alert } from './parts.tsx'
import { Rules } from './rules.tsx'
import { Timeline } from './timeline.tsx'

/** Each session's query, since dsh unmounts a tab that isn't shown. */
const queries = new Map<string, Query>()

export function Tab(): ReactNode {
  const { sessionId, words, openSession } = usePage()
  const [query, setQuery] = useState<Query>(queries.get(sessionId) ?? { filter: 'all', search: '' })
  useEffect(() => void queries.set(sessionId, query), [sessionId, query])
  const { value: view, problem } = useLive('view', query)

  // The tabs share one scroller, which the chat leaves at its end.
  const top = useRef<HTMLDivElement>(null)
  useEffect(() => void top.current?.scrollIntoView(), [])

  const timeline = useRef<HTMLHeadingElement>(null)
  const goTo = (next: Query): void => {
    setQuery(next)
    timeline.current?.focus({ preventScroll: true })
    timeline.current?.scrollIntoView()
  }

  // The filters may be the last thing above the composer, which would hide what they find.
  const narrow = (next: Query): void => {
    setQuery(next)
    timeline.current?.scrollIntoView({ block: 'nearest' })
  }

  const root = view?.root
  return (
    <div className="gl-tab" ref={top}>
      <GateAlert />
      {problem && <Alert text={words.alert.load(problem)} />}
      {view?.alerts.map(text => (
        <Alert key={text} text={text} />
      ))}
      {!view && !problem && <p className="gl-empty">{words.loading}</p>}
      {root && (
        <p className="gl-note">
          {words.subagent.note}{' '}
          <button className="gl-link" onClick={() => openSession(root)}>
            {words.subagent.open}
          </button>
        </p>
      )}
      {view && (
        <>
          <Grants
            title={root ? words.grants.shared : words.grants.title}
            grants={view.grants}
            onShowUses={id => goTo({ filter: 'allow', search: id })}
          />
          <Rules />
          <section>
            <h2 ref={timeline} tabIndex={-1}>
              {words.timeline.title}
            </h2>
            <Timeline timeline={view.timeline} query={query} onQuery={narrow} onTurnPage={goTo} />
          </section>
        </>
      )}
    </div>
  )
}
