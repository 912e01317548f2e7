import type { Locale } from '../messages/index.ts'
import type { Page } from './page.ts'

const MINUTE = 60_000
const UNITS = [
  ['day', 1440 * MINUTE],
  ['hour', 60 * MINUTE],
  ['minute', MINUTE],
] as const

export function ageOf(time: number, { locale, words }: Page): string {
  const age = Date.now() - time
  const [unit, length] = UNITS.find(([, each]) => age >= each) ?? []
  return unit ? new Intl.RelativeTimeFormat(locale).format(-Math.floor(age / length), unit) : words.justNow
}

/** The time of day, with the date unless that is today. */
export function clockOf(time: number, locale: Locale): string {
  const date = new Date(time)
  const clock = date.toTimeString().slice(0, 8)
  if (date.toDateString() === new Date().toDateString()) return clock
  return `${date.toLocaleDateString(locale, { month: 'short', day: 'numeric' })} ${clock}`
}
