import type { Analysis } from '../analysis/facts.ts'
import type { Area, FilePart, Location } from '../analysis/parts.ts'
import { below, folded, slashed } from '../analysis/paths.ts'
import { isDisposable } from '../analysis/risk/disposable.ts'
import { aliasesOf, foldersOf, rootOf } from './folders.ts'
import type { Site } from './folders.ts'
import { overlap } from './glob.ts'
import { matchesBelow } from './path-pattern.ts'
import type { PathPattern } from './path-pattern.ts'
import type { Catch, Rule } from './rule.ts'
import type { RuleSet } from './sets.ts'

type PathRule = Rule<PathPattern>
type Named = Pick<Location, 'path' | 'real'>

/** `node_modules/a`, `api/.venv` or `.git/hooks`. */
const TOOLS_OWN = /(^|\/)(node_modules|\.venv|\.git)(\/|$)/i

/** `read(…)` and `write(…)` are about a file, whichever tool uses it. `grep(…)` and its like are about that tool. */
export function concerns({ tool }: Rule, { access }: FilePart, analysis: Analysis): boolean {
  if (tool === 'read') return access === 'read' || access === 'unknown'
  return tool === 'write' ? access !== 'read' : tool === analysis.tool
}

/** The deny or ask patterns that a file matches, or may. */
export function catchFile(part: FilePart, analysis: Analysis, set: RuleSet): Catch[] {
  const found: Catch[] = []
  // In Claude Code, a file that can't be read can't be edited either.
  const applies = (rule: Rule): boolean =>
    concerns(rule, part, analysis) || (analysis.tool === 'edit' && rule.text.startsWith('Read('))
  const add = (rule: PathRule, location: Location | undefined, isSure: boolean): void => {
    const mayOnlyRead = rule.tool === 'write' && part.access === 'unknown'
    // Against every write, that would question each operand of each program.
    if (mayOnlyRead && rule.pattern.base === '/' && !rule.pattern.glob) return
    found.push({ rule, part, location, certain: isSure && !mayOnlyRead })
  }
  const inside = (part.inside ?? []).map((path): Location => ({ path, real: path, certain: true, is: 'file' }))
  for (const location of [...part.locations, ...inside]) {
    for (const rule of set.paths.find(namesOf(location, analysis).join('/').split('/'))) {
      if (applies(rule) && pathCatches(rule, location, analysis)) add(rule, location, !location.candidate)
    }
    if (part.access !== 'remove' || !location.certain || location.is === 'file') continue
    for (const rule of rulesBelow(location.real, analysis, set)) add(rule, undefined, !location.candidate)
  }
  // What is in build output, or in a tool's own folder, is not what a name at any depth is about.
  const areas = [
    ...part.unlisted.map(area => ({ ...area, isToolsOwn: TOOLS_OWN.test(ownPath(area, analysis)) })),
    ...(part.insideUnlisted ?? []).map(area => ({
      ...area,
      isToolsOwn: TOOLS_OWN.test(ownPath(area, analysis)) || isDisposable(ownPath(area, analysis)),
    })),
  ]
  for (const area of areas) {
    for (const rule of set.paths.items)
      if (applies(rule) && mayMatchIn(rule, area, analysis)) add(rule, undefined, false)
  }
  return found
}

const namesOf = ({ path, real }: Named, { place }: Site): string[] => [
  ...new Set([path, real, ...aliasesOf(real, place)]),
]

/** By any of the file's names, and anywhere on the disk if the pattern has no folder. */
export function pathCatches(rule: PathRule, location: Named, site: Site): boolean {
  const { place } = site
  const folders = rule.pattern.base === undefined ? undefined : foldersOf(rule, site)
  return namesOf(location, site).some(path =>
    // The folders above a project don't count, or `tmp/` would match all of one in /tmp.
    (folders ?? [rootOf(path, place) ?? path.slice(0, path.indexOf('/') + 1)]).some(folder =>
      matchesBelow(rule.pattern, below(folder, path, place), place.ignoreCase),
    ),
  )
}

/** The write rules whose files go when a folder does. */
function rulesBelow(folder: string, site: Site, set: RuleSet): PathRule[] {
  const { place } = site
  const holds = (path: string): boolean => below(folder, slashed(path, place), place) !== undefined
  const holdsStarts = [place.workspace, place.home, ...place.roots].some(holds)
  const name = holdsStarts ? '/' : folder.slice(folder.lastIndexOf('/') + 1).toLowerCase()
  return (set.writesBelow.get(name) ?? []).filter(rule =>
    foldersOf({ ...rule, pattern: { ...rule.pattern, otherBase: undefined } }, site).some(holds),
  )
}

function ownPath({ folder }: Area, { place }: Site): string {
  return below(rootOf(folder, place) ?? folder, folder, place)!
}

function mayMatchIn(rule: PathRule, { folder, name, isToolsOwn }: Area & { isToolsOwn: boolean }, site: Site): boolean {
  const { place } = site
  const { base, name: wanted } = rule.pattern
  if (pathCatches(rule, { path: folder, real: folder }, site)) return true
  // Reading `*.log` gives no reason to think of `.env*`, though `.env.log` would match both.
  const isFarFetched = rule.tool === 'read' && /^\*[^*]+$/.test(name) && /^[^*]+\*$/.test(wanted)
  if (isFarFetched || !overlap(folded(wanted, place), folded(name, place))) return false
  if (folder === '/') return true
  if (base === undefined) return !isToolsOwn
  return foldersOf(rule, site).some(each => (below(folder, each, place) ?? below(each, folder, place)) !== undefined)
}
