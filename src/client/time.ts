import type { Translate } from './dsh.ts'

const MINUTE = 60_000
const UNITS = [
  ['day', 1440 * MINUTE],
  ['hour', 60 * MINUTE],
  ['minute', MINUTE],
] as const

export function ageOf(time: number, t: Translate): string {
  const age = Date.now() - time
  const [unit, length] = UNITS.find(([, each]) => age >= each) ?? []
  return unit ? new Intl.RelativeTimeFormat(t('language')).format(-Math.floor(age / length), unit) : t('justNow')
}

/** The time of day, with the date unless that is today. */
export function clockOf(time: number, t: Translate): string {
  const date = new Date(time)
  const clock = date.toTimeString().slice(0, 8)
  if (date.toDateString() === new Date().toDateString()) return clock
  return `${date.toLocaleDateString(t('language'), { month: 'short', day: 'numeric' })} ${clock}`
}
