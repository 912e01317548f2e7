import { expand } from 'brace-expansion'
import { LIMITS } from '../limits.ts'
import { dynamic } from './steps.ts'
import type { Word } from './steps.ts'

/** Expands `a.{js,ts}` and `a{1..3}`. Past the limit, only the text around the braces is known. */
export function expandBraces(word: Word): Word[] {
  const values = word.value.length > LIMITS.pathLength ? undefined : expand(word.value, { max: LIMITS.expansions + 1 })
  return !values || values.length > LIMITS.expansions
    ? [dynamic(word.value)]
    : values.map(value => ({ ...word, value }))
}
