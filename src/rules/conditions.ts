import type { Analysis } from '../analysis/facts.ts'
import { below, resolve, slashed } from '../analysis/paths.ts'
import type { Place } from '../analysis/types.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import { aliasesOf, folderOf } from './folders.ts'
import type { Rule } from './rule.ts'
import type { RuleSet } from './sets.ts'
import { plainSql, verbOf, verbsOf } from './sql.ts'
import type { Stance } from './types.ts'

/** The rules without a pattern that name the call's tool. Their conditions are yet to be tried. */
export function rulesForTool(analysis: Analysis, set: RuleSet, stance: Stance): Rule[] {
  if (set.tools.size === 0) return []
  const names = namesOf(analysis, stance)
  const values = [...set.argumentNames].flatMap(name => textsOf(analysis.arguments[name]).map(text => text.trim()))
  return set.tools.find([...names, ...values]).filter(({ tool }) => names.some(name => matchesWildcard(tool, name)))
}

/** A server's resources go with its tools, and a rule against `write` or `edit` with the tools that stand in for them. */
function namesOf({ tool, kind, counts, mcpServer }: Analysis, stance: Stance): string[] {
  if (kind === 'resource' && mcpServer) return [tool, `mcp__${mcpServer}__${tool}`]
  return stance === 'forbid' && counts && (kind === 'patch' || kind === 'editor') ? [tool, 'write', 'edit'] : [tool]
}

function textsOf(value: unknown): string[] {
  const items = value === undefined ? [] : Array.isArray(value) && value.length > 0 ? value : [value]
  return items.map(item => (typeof item === 'object' ? JSON.stringify(item) : String(item)))
}

/** A rule's `args` and `in`. To forbid, one item of a list must match, in any case. To allow, all must. */
export function conditionsHold({ args = [], workspace }: Rule, analysis: Analysis, stance: Stance): boolean {
  const holds = ([name, glob]: [string, string]): boolean => {
    const texts = textsOf(analysis.arguments[name])
    const matches = (text: string): boolean =>
      matchesWildcard(glob, text) ||
      ((stance === 'forbid' || verbOf(name, text) !== undefined) && matchesWildcard(plainSql(glob), plainSql(text)))
    if (stance === 'forbid') return texts.some(matches)
    // `select *` is no leave for `select 1; insert …`.
    const keepsToVerb = (text: string): boolean =>
      verbOf(name, glob) === undefined || verbsOf(text).every(verb => plainSql(glob).includes(verb))
    return texts.length > 0 && texts.every(text => matches(text) && keepsToVerb(text))
  }
  return args.every(holds) && (workspace === undefined || isIn(workspace, analysis.place))
}

/** A worktree is in whatever its main checkout is in. */
function isIn(workspace: string, place: Place): boolean {
  const here = slashed(place.workspace, place)
  const folder = resolve(here, workspace, place)
  return [here, resolve(slashed(place.repository, place), `./${folderOf(place)}`, place)]
    .flatMap(path => [path, ...aliasesOf(path, place)])
    .some(path => (folder.includes('*') ? matchesWildcard(folder, path) : below(folder, path, place) !== undefined))
}
