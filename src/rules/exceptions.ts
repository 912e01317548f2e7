import type { Analysis } from '../analysis/facts.ts'
import { catches } from './catch.ts'
import { concerns, pathCatches } from './catch-file.ts'
import { Coverage } from './cover.ts'
import type { Catch } from './rule.ts'
import { exceptionsOf } from './sets.ts'
import type { RuleSet } from './sets.ts'

/** What deny or ask rules match in a call, apart from what their `except` covers. */
export const objectionsTo = (analysis: Analysis, set: RuleSet): Catch[] =>
  catches(analysis, set).filter(found => !found.rule.except || !isExcepted(found, analysis))

/** One file at a time, so that `cat .env.example .env` is still caught. */
function isExcepted({ rule, part, location }: Catch, analysis: Analysis): boolean {
  const exceptions = exceptionsOf(rule)
  const coverage = new Coverage(analysis, [exceptions])
  if (part.kind !== 'file') return coverage.of(part) !== undefined
  const owner = analysis.parts.find(each => each.kind === 'command' && each.files.includes(part))
  if (coverage.of(owner ?? part)) return true
  // Like the rule itself, an exception with no folder holds anywhere. A link by an excepted name doesn't count.
  const named = location && { path: location.real, real: location.real }
  return exceptions.paths.items.some(
    each => named && concerns(each, part, analysis) && pathCatches(each, named, analysis),
  )
}
