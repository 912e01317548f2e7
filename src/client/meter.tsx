import type { ReactNode } from 'react'
import type { BudgetView } from '../commands/tab/api.ts'
import type { SlotProps } from './dsh.ts'
import { useLive, usePage } from './page.ts'

const NEARLY_SPENT = 2 / 3

const useIsSubagent = ({ useSession }: SlotProps): boolean => useSession(session => Boolean(session.subagent))

export function Meter(props: SlotProps): ReactNode {
  return !useIsSubagent(props) && <Status />
}

/** A subagent's page may have no composer, so its meter is in the header. */
export function SubagentStatus(props: SlotProps): ReactNode {
  return useIsSubagent(props) && <Status />
}

function Status(): ReactNode {
  const { words, openSession } = usePage()
  const { value: budget } = useLive('budget', {})
  if (!budget) return null
  const { root, isWaiting } = budget
  return (
    <>
      {(budget.used > 0 || budget.stopped) && <Count {...budget} />}
      {root && isWaiting && (
        <p className="gl-waiting" role="status">
          {words.waiting.title}{' '}
          <button className="gl-link" onClick={() => openSession(root)}>
            {words.waiting.open}
          </button>
        </p>
      )}
    </>
  )
}

function Count({ used, limit, lifted, stopped, root }: BudgetView): ReactNode {
  const { meter } = usePage().words
  const state = stopped ? meter.stopped : lifted && meter.lifted
  const hints = [limit && !stopped && meter.hint(limit), root && meter.shared]
  return (
    <div className="gl-meter" title={hints.filter(Boolean).join('\n')}>
      {limit && (
        <span
          className="gl-bar"
          data-tone={stopped ? 'error' : used / limit > NEARLY_SPENT ? 'warn' : 'calm'}
          role="meter"
          aria-label={meter.name}
          aria-valuenow={used}
          aria-valuemax={limit}
        >
          <span style={{ width: `${(100 * used) / limit}%` }} />
        </span>
      )}
      <span>
        <span className="gl-meter-label">{meter.label} </span>
        {limit ? `${used}/${limit}` : used}
        {state && ` · ${state}`}
      </span>
    </div>
  )
}
