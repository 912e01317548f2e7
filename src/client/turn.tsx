import type { ReactNode } from 'react'
import type { Line } from '../audit/tab-line.ts'
import type { Turn } from '../audit/tab-view.ts'
import { printable } from '../printable.ts'
import { usePage } from './page.ts'
import { Code, Codes, Details } from './parts.tsx'
import { clockOf } from './time.ts'

const MOST_FILES_UNFOLDED = 8

export function TurnLines({ turn, files, lines }: Turn): ReactNode {
  const { timeline: words } = usePage().words
  return (
    <div className="gl-turn">
      <h3>{words.turn(turn)}</h3>
      {files.total > 0 && (
        <details className="gl-files" open={files.total <= MOST_FILES_UNFOLDED}>
          <summary>{words.changed(files.total)}</summary>
          <Codes list={files} />
        </details>
      )}
      <ul>
        {lines.map((line, index) => (
          <LineItem key={lines.length - index} {...line} />
        ))}
      </ul>
    </div>
  )
}

function LineItem({ kind, time, event, tool, subject, stakes = [], details }: Line): ReactNode {
  const { words, locale } = usePage()
  return (
    <li className={`gl-line ${kind === 'decision' ? 'gl-decision' : ''}`}>
      <span className="gl-event" data-event={event}>
        {words.event[event]}
      </span>
      <div>
        {tool && <span className="gl-tool">{printable(tool)} </span>}
        {subject && <Code text={subject} />}
        {stakes.map(([risk, atStake], index) => (
          <p className="gl-stake" key={index}>
            <span>{risk}</span> {printable(atStake)}
          </p>
        ))}
        <Details details={details} />
      </div>
      <time dateTime={new Date(time).toISOString()}>{clockOf(time, locale)}</time>
    </li>
  )
}
