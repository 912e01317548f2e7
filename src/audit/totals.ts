import type { Row } from './row.ts'

/** Counts rows as they stream past. */
export class Totals {
  calls = 0
  ran = 0
  denied = 0
  asked = 0
  counted = 0
  grant = 0
  revoke = 0
  approval = 0

  add(rows: readonly Row[]): void {
    for (const row of rows) {
      if (row.kind === 'decision') {
        this.calls++
        this[row.ran ? 'ran' : 'denied']++
        if (row.asked) this.asked++
        if (row.counted) this.counted++
      } else if (row.kind !== 'budget' && row.kind !== 'trust') this[row.kind]++
    }
  }
}
