import { useRef, useState, type ReactNode } from 'react'
import type { Listed } from '../audit/tab-view.ts'
import type { GrantView } from '../commands/tab/api.ts'
import { printable } from '../printable.ts'
import { usePage } from './page.ts'
import { Alert, Code, Details } from './parts.tsx'
import { ageOf } from './time.ts'

interface Props {
  title: string
  grants: Listed<GrantView>
  onShowUses(id: string): void
}

export function Grants({ title, grants: { items, total }, onShowUses }: Props): ReactNode {
  const { grants: words } = usePage().words
  // The focus would be lost with the button that had it.
  const heading = useRef<HTMLHeadingElement>(null)
  const keepFocus = (): void => heading.current?.focus({ preventScroll: true })
  return (
    <section>
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {total === 0 && <p className="gl-empty">{words.none}</p>}
      <ul>
        {items.map(grant => (
          <Grant key={grant.id} grant={grant} onShowUses={onShowUses} onRevoked={keepFocus} />
        ))}
      </ul>
      {total > items.length && <p className="gl-empty">{words.older(total - items.length)}</p>}
    </section>
  )
}

interface GrantProps extends Pick<Props, 'onShowUses'> {
  grant: GrantView
  onRevoked(): void
}

function Grant({ grant: { id, pattern, meaning, time, uses, details }, onShowUses, onRevoked }: GrantProps): ReactNode {
  const page = usePage()
  const { api, sessionId, words } = page
  const [problem, setProblem] = useState<string>()
  const revoke = (): void => {
    api('revoke', { sessionId, id }).then(onRevoked, (error: Error) => setProblem(error.message))
  }
  return (
    <li className="gl-grant">
      <div>
        <Code text={pattern} /> <span className="gl-meaning">{printable(meaning)}</span>
        <Details details={[...details, [ageOf(time, page)]]}>
          {uses === 0 && <span>{words.grants.used(0)}</span>}
          {uses ? (
            <span>
              <button className="gl-link" title={words.grants.showUses} onClick={() => onShowUses(id)}>
                {words.grants.used(uses)}
              </button>
            </span>
          ) : null}
        </Details>
      </div>
      <button
        className="gl-button"
        aria-label={`${words.grants.revoke} ${pattern}`}
        // The second click of a double click would land on the grant that has moved up.
        onClick={event => event.detail <= 1 && revoke()}
      >
        {words.grants.revoke}
      </button>
      {problem && <Alert text={words.alert.revoke(problem)} />}
    </li>
  )
}
