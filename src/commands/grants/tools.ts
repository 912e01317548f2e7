import { closest, distance } from 'fastest-levenshtein'
import { BUILT_IN_NAMES, canonicalToolName } from '../../analysis/tools.ts'
import { matchesWildcard } from '../../analysis/wildcard.ts'
import { toolNamesOf } from '../../host/tools.ts'
import type { Rule } from '../../rules/rule.ts'
import type { GrantsContext } from './context.ts'

/** The session's tools, and those that dsh has on other systems or in other presets. */
export function knownTools({ store, ledger }: GrantsContext): string[] {
  return [...toolNamesOf(store.ctx, ledger.root).map(canonicalToolName), ...BUILT_IN_NAMES]
}

/** A rule such as `rm` is a valid tool's name, and matches nothing. If that is so, says what may have been meant. */
export function noSuchTool(context: GrantsContext, { tool, text, pattern }: Rule): string | undefined {
  if (pattern) return undefined
  const known = knownTools(context)
  if (known.some(name => matchesWildcard(tool, name))) return undefined
  const servers = known.flatMap(name => /^mcp__.+?__/.exec(name)?.[0].concat('*') ?? [])
  const nearest = closest(tool, [...known, ...servers])
  const isNear = distance(tool, nearest) <= Math.max(1, nearest.length / 4)
  return context.text.noSuchTool(text, isNear ? nearest : undefined)
}
