import type { ReactNode } from 'react'
import type { Budget } from '../ledger/state.ts'
import type { SlotProps } from './dsh.ts'

const NEARLY_SPENT = 2 / 3

export function Meter({ t, useProjection }: SlotProps): ReactNode {
  const budget = useProjection<Budget & { hardLimit: number }>('grantLedgerBudget')
  if (!budget?.used) return null
  const { used, lifted, stopped } = budget
  const limit = Math.max(budget.hardLimit, budget.extendedTo + 1)
  // The count passes its limit with no lift where the budget only counts.
  const bounded = !lifted && used < limit
  const tone = stopped ? 'error' : used / limit > NEARLY_SPENT ? 'warn' : 'calm'
  const state = stopped ? t('meter.stopped') : lifted && t('meter.lifted')
  return (
    <div className="gl-meter" title={bounded && !stopped ? t('meter.hint', { limit }) : undefined}>
      {bounded && (
        <span
          className="gl-bar"
          data-tone={tone}
          role="meter"
          aria-label={t('meter.name')}
          aria-valuenow={used}
          aria-valuemax={limit}
        >
          <span style={{ width: `${(100 * used) / limit}%` }} />
        </span>
      )}
      {t('meter.count', { count: bounded ? `${used}/${limit}` : used })}
      {state && ` · ${state}`}
    </div>
  )
}
