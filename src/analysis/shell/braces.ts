import { expand } from 'brace-expansion'
import { LIMITS } from '../limits.ts'

/** Expands `a.{js,ts}` and `a{1..3}`. */
export function expandBraces(text: string): string[] {
  const words = text.length > LIMITS.pathLength ? undefined : expand(text, { max: LIMITS.expansions + 1 })
  if (!words || words.length > LIMITS.expansions) throw new RangeError('Too many braces')
  return words
}
