import type { ReactNode } from 'react'
import type { TabView } from '../audit/tab-view.ts'
import type { Translate } from './dsh.ts'
import { ageOf } from './time.ts'

interface Props {
  t: Translate
  grants: TabView['grants']
  onRevoke(id: string): void
  onSearch(id: string): void
}

export function Grants({ t, grants, onRevoke, onSearch }: Props): ReactNode {
  return (
    <section aria-label={t('grants')}>
      <h2>{t('grants')}</h2>
      {grants.length === 0 && <p className="gl-empty">{t('grants.none')}</p>}
      <ul>
        {grants.map(({ id, pattern, scope, time, uses, escalation }) => (
          <li className="gl-grant" key={id}>
            <div>
              <code>{pattern}</code>
              <div className="gl-facts">
                <span>{t(`scope.${scope}`)}</span>
                {escalation && <span>{t('grant.escalation', { mode: escalation })}</span>}
                <span>{ageOf(time, t)}</span>
                <span>
                  {uses === 0 ? (
                    t('grant.unused')
                  ) : (
                    <button className="gl-link" title={t('grant.showUses')} onClick={() => onSearch(id)}>
                      {t(uses === 1 ? 'grant.usedOnce' : 'grant.used', { uses })}
                    </button>
                  )}
                </span>
                <span>{id}</span>
              </div>
            </div>
            <button
              className="gl-button"
              aria-label={`${t('grant.revoke')} ${pattern}`}
              // The second click of a double click would land on the grant that has moved up.
              onClick={event => event.detail <= 1 && onRevoke(id)}
            >
              {t('grant.revoke')}
            </button>
          </li>
        ))}
      </ul>
    </section>
  )
}
