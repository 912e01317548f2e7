import picomatch from 'picomatch'
import type { Location } from '../analysis/parts.ts'
import { below, isInGitFolder, real, resolve, slashed } from '../analysis/paths.ts'
import type { Place } from '../analysis/types.ts'

export interface PathPattern {
  kind: 'path'
  /** The folders before the first glob character, as spelled. Undefined when it matches at any depth. */
  base: string | undefined
  /** The rest. Empty when `base` is all of it. */
  glob: string
  /** It is one file, and not what is below it. */
  isExact: boolean
  /** Names that a matching path must hold, with `*` for what varies. */
  keys: string[]
  matchers: { [ignoreCase: string]: picomatch.Matcher }
}

const GLOB = /[*?[{]/

export function parsePathPattern(pattern: string): PathPattern {
  const isExact = pattern.startsWith('=')
  const path = isExact
    ? pattern.slice(1)
    : pattern.replace(/\\(?![[\]{}()!])/g, '/').replace(/^\$HOME\b|^\$\{HOME\}/, '~')
  if (path.startsWith('!'))
    throw new Error("a path can't be negated; name what it should match, and use deny for exceptions")
  if (path.length > 4096) throw new Error('its path is too long; use a glob')
  // A folder's pattern matches all below it anyway.
  const segments = (isExact ? path : path.replace(/(?<=.)\/\*\*(\/\*)?$|(?<=[^/])\/$/, '')).split('/')
  const floats = !isExact && (segments[0] === '**' || (!/\/./.test(path) && !/^(\.\.?|~|[a-z]:|)$/i.test(segments[0]!)))
  const firstGlob = floats ? 0 : isExact ? -1 : segments.findIndex(segment => GLOB.test(segment))
  const literals = firstGlob < 0 ? segments : segments.slice(0, firstGlob)
  const glob = segments.slice(literals.length).join('/')
  return {
    kind: 'path',
    base: floats
      ? undefined
      : (isExact ? path : literals.join('/').replaceAll('\\', '')) || (path.startsWith('/') ? '/' : '.'),
    glob: floats && segments[0] !== '**' ? `**/${glob}` : glob,
    keys: /\{[^}]*\//.test(glob) ? [] : segments.slice(segments.lastIndexOf('..') + 1).flatMap(keyOf),
    isExact,
    matchers: {},
  }
}

const keyOf = (segment: string): string[] =>
  /^(\.|~|[a-z]:|)$|\\/i.test(segment) ? [] : [segment.replace(/[?[{].*[?\]}]|[?[{]/, '*')]

function matchesBelow(pattern: PathPattern, relative: string | undefined, place: Place): boolean {
  if (pattern.isExact) return relative === ''
  if (relative === undefined || !pattern.glob) return relative !== undefined
  const matcher = (pattern.matchers[String(place.ignoreCase)] ??= picomatch([pattern.glob, `${pattern.glob}/**/*`], {
    dot: true,
    nocase: place.ignoreCase,
    noextglob: true,
    nonegate: true,
    windows: false,
  }))
  return relative !== '' && matcher(relative)
}

const baseIn = (base: string, place: Place): string => resolve(slashed(place.workspace, place), base, place)

/** For deny and ask: by either of the file's names, and anywhere on the disk if the pattern has no folder. */
export function pathCatches(pattern: PathPattern, location: Location, place: Place): boolean {
  const paths = location.path === location.real ? [location.path] : [location.path, location.real]
  const { base } = pattern
  if (base === undefined) {
    return paths.some(path =>
      matchesBelow(pattern, below(place.workspace, path, place) ?? path.replace(/^\/+/, ''), place),
    )
  }
  const folder = baseIn(base, place)
  // In a .gitignore a leading slash means the project's root, so a rule that forbids takes it both ways.
  const folders = [folder, real(folder, place), ...(base.startsWith('/') ? [baseIn(`.${base}`, place)] : [])]
  return folders.some(each => paths.some(path => matchesBelow(pattern, below(each, path, place), place)))
}

/** Whether removing a folder takes with it the files that a pattern names. */
export function pathLiesBelow({ base }: PathPattern, folder: Location, place: Place): boolean {
  return base !== undefined && below(folder.real, baseIn(base, place), place) !== undefined
}

/** For allow rules and grants: by the real path only, and into `.git` only if the pattern says so. */
export function pathCovers(pattern: PathPattern, location: Location, place: Place): boolean {
  const base = pattern.base ?? '.'
  const folder = baseIn(base, place)
  // A link inside the workspace mustn't carry a relative pattern out of it.
  const relative =
    below(folder, location.real, place) ??
    (/^[~/]/.test(base) ? below(real(folder, place), location.real, place) : undefined)
  return (
    location.certain &&
    matchesBelow(pattern, relative, place) &&
    (!isInGitFolder(relative!) || isInGitFolder(pattern.glob))
  )
}
