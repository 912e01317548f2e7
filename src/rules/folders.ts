import type { Breakdown } from '../analysis/facts.ts'
import { below, isAbsolute, resolve, slashed } from '../analysis/paths.ts'
import type { Place } from '../analysis/types.ts'
import type { PathPattern } from './path-pattern.ts'
import type { Rule } from './rule.ts'

export type Site = Pick<Breakdown, 'place' | 'start'>
export type Origin = Pick<Rule, 'folder'> & { grant?: { deny?: true } }

/** The session's folder below its checkout's root, which a new grant records. */
export const folderOf = (place: Place): string => below(place.checkout, slashed(place.workspace, place), place) ?? ''

/** The root of the worktree that holds a path. One worktree may lie inside another. */
export function rootOf(path: string, place: Place): string | undefined {
  let found: string | undefined
  for (const root of place.roots)
    if (root.length > (found?.length ?? 0) && below(root, path, place) !== undefined) found = root
  return found
}

/** The folders where a rule's relative paths and exact commands start. */
export function startsOf({ folder, grant }: Origin, { place, start }: Site): string[] {
  if (grant && folder === undefined) return [slashed(place.workspace, place)]
  const roots = grant && !grant.deny ? [rootOf(start.path, place) ?? place.checkout, place.checkout] : place.roots
  const folders = folder === undefined ? [folderOf(place), ''] : [folder]
  return [
    ...new Set(
      roots.flatMap(root =>
        folders.map(each => (each ? resolve(slashed(root, place), `./${each}`, place) : slashed(root, place))),
      ),
    ),
  ]
}

/** Where a grant made on this call's card would start. */
export const startOfOffers = (site: Site): string => startsOf({ folder: folderOf(site.place), grant: {} }, site)[0]!

/** The absolute folders below which a path rule's glob is matched. */
export function foldersOf(rule: Rule<PathPattern>, site: Site): string[] {
  const { place } = site
  const { base = '.', otherBase } = rule.pattern
  return (otherBase ? [base, otherBase] : [base]).flatMap(each =>
    (isAbsolute(each, place) ? [slashed(place.workspace, place)] : startsOf(rule, site)).map(start =>
      resolve(start, each, place),
    ),
  )
}

/** The other names of a real path, through the folders that rules name and that are links. */
export function aliasesOf(real: string, place: Place): string[] {
  return (place.links ?? []).flatMap(link => {
    const rest = below(link.real, real, place)
    return rest === undefined ? [] : resolve(link.path, `./${rest}`, place)
  })
}
