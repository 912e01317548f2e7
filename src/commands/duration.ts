import ms from 'ms'

/** Milliseconds, or NaN. A number needs its unit, or `7` would be milliseconds, and `1M` may be meant as a month. */
export function durationIn(text: string): number {
  return /^\d.*[a-z]$/i.test(text) && !/[\d ]M$/.test(text) ? Number(ms(text as ms.StringValue)) : NaN
}
