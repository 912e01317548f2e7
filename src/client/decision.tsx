import type { ReactNode } from 'react'
import type { DecisionRow } from '../audit/rows.ts'
import type { Translate } from './dsh.ts'
import { clockOf } from './time.ts'
import { en, type Words } from './words.ts'

export function Decision({ t, row }: { t: Translate; row: DecisionRow }): ReactNode {
  const { tool, summary, rule, scope, agent } = row
  const grantIds = row.ids?.join(', ') ?? row.id
  const verdict = row.verdict === 'allow' || row.outcome === 'allowed-once' ? 'allowed' : 'denied'
  return (
    <li className="gl-decision">
      <span className="gl-verdict" data-verdict={verdict}>
        {t(`verdict.${verdict}`)}
      </span>
      <div>
        <span className="gl-tool">{tool}</span> {summary !== tool && <code>{summary}</code>}
        <div className="gl-facts">
          <span>
            {groundsOf(row, t)}
            {rule && (
              <>
                {' '}
                <code>{rule}</code>
              </>
            )}
          </span>
          {scope && <span>{t(`scope.${scope}`)}</span>}
          {grantIds && <span>{row.by === 'grant' ? grantIds : `${t('by.grant')} ${grantIds}`}</span>}
          {row.outcome && <span>{t('decision.approval', { outcome: row.outcome })}</span>}
          {agent && <span title={agent}>{t('decision.subagent')}</span>}
          {row.counted && <span>{t('decision.counted')}</span>}
        </div>
      </div>
      <time dateTime={new Date(row.time).toISOString()} title={t('decision.turn', { turn: row.turn })}>
        {clockOf(row.time, t)}
      </time>
    </li>
  )
}

/** What decided. A denial's cause says more than its `by`, if this release has words for that cause. */
function groundsOf({ by, cause, rule }: DecisionRow, t: Translate): string {
  const key = `cause.${cause}`
  const grounds = key in en ? t(key as keyof Words) : t(`by.${by}`)
  return rule && by !== 'rule' && by !== 'grant' ? `${grounds} · ${t('by.rule')}` : grounds
}
