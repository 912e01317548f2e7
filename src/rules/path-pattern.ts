import { expand } from 'brace-expansion'
import { LIMITS } from '../analysis/limits.ts'
import { Mistake } from '../mistake.ts'
import { matchesGlob } from './glob.ts'
import type { Stance } from './types.ts'

export interface PathPattern {
  kind: 'path'
  /** The folders before the first glob character, as spelled. Undefined when it matches at any depth. */
  base: string | undefined
  /** What else `base` may mean, in a rule that forbids. */
  otherBase?: string
  /** The rest. Empty when `base` is all of it. */
  glob: string
  /** That glob's names, for each choice among its braces, with `**` for all that is below. */
  choices: string[][]
  /** It is one file, and not what is below it. */
  isExact: boolean
  /** The last name of the files that it is about, with `*` for what varies. For a folder, just `*`. */
  name: string
  /** Likewise, the names that a matching path must hold. */
  keys: string[]
}

const GLOB = /[*?[{]/
// The `/**` or `/` after a folder, whose pattern matches all below it anyway.
const FOLDER_END = /(?<=.)\/\*\*(\/\*)?$|(?<=[^/])\/$/
/** A path that starts nowhere else: `.`, `..`, `~`, `C:`, or nothing before a slash. */
const START = /^(\.\.?|~|[a-z]:|)$/i

export function parsePathPattern(pattern: string, stance: Stance): PathPattern {
  if (pattern.startsWith('=')) {
    const names = pattern.slice(1).split('/')
    const base = pattern.slice(1)
    return { kind: 'path', base, glob: '', choices: [], isExact: true, name: names.at(-1)!, keys: keysOf(names) }
  }
  if (pattern.startsWith('!')) throw new Mistake(({ rules }) => rules.negated(pattern.slice(1)))
  // A backslash escapes a glob's own characters and a space. Any other is Windows's separator.
  const path = pattern.replace(/\\(?![[\]{}()!# ])/g, '/').replace(/^\$HOME\b|^\$\{HOME\}/, '~')
  if (path.length > LIMITS.pathLength) throw new Mistake(({ rules }) => rules.longPath)
  if (/^\$\{?[A-Z_]+\}?\//.test(path) && stance === 'forbid') throw new Mistake(({ rules }) => rules.variable)

  const names = path.replace(FOLDER_END, '').split('/')
  const floats = names[0] === '**' || (!/\/./.test(path) && !START.test(names[0]!))
  const firstGlob = floats ? 0 : names.findIndex(name => GLOB.test(name))
  const literals = firstGlob < 0 ? names : names.slice(0, firstGlob)
  const glob = (floats && names[0] !== '**' ? '**/' : '') + names.slice(literals.length).join('/')
  const choices = glob ? expand(glob.replaceAll('\\', '\\\\'), { max: LIMITS.expansions + 1 }) : []
  if (choices.length > LIMITS.expansions) throw new Mistake(({ rules }) => rules.longPath)
  const base = literals.join('/').replaceAll('\\', '') || (path.startsWith('/') ? '/' : '.')
  // With no dot in it, as in `src/gen`, the last name is taken for a folder's.
  const isFolder = FOLDER_END.test(path) || (!glob && !/\.[^.]/.test(names.at(-1)!))
  return {
    kind: 'path',
    ...(floats ? { base: undefined } : basesOf(base, pattern, stance)),
    glob,
    choices: choices.map(choice => [...choice.split('/'), '**']),
    isExact: false,
    name: isFolder ? '*' : starred(names.at(-1)!),
    keys: /\{[^}]*\//.test(glob) ? [] : keysOf(names),
  }
}

/** `//etc` is absolute, or on Windows a share. In a .gitignore, `/etc` would start at the project's root. */
function basesOf(base: string, pattern: string, stance: Stance): Pick<PathPattern, 'base' | 'otherBase'> {
  const isDouble = pattern.startsWith('//')
  const absolute = isDouble ? base.slice(1) || '/' : base
  if (stance === 'allow' || !pattern.startsWith('/')) return { base: absolute }
  return { base: absolute, otherBase: isDouble ? base : `.${base}` }
}

/** `a[12]?.{js,ts}` becomes `a*`. */
const starred = (name: string): string => name.replace(/[?[{\\].*[?\]}]|[?[{]|\\./g, '*')

const keysOf = (names: string[]): string[] =>
  names
    .slice(names.lastIndexOf('..') + 1)
    // A lone letter may be a drive, as in `//c/Users`.
    .filter(name => !START.test(name) && name.length > 1)
    .map(starred)

/** `relative` is a path from the pattern's base. */
export function matchesBelow(pattern: PathPattern, relative: string | undefined, ignoreCase: boolean): boolean {
  if (pattern.isExact) return relative === ''
  if (relative === undefined || !pattern.glob) return relative !== undefined
  const fold = (name: string): string => (ignoreCase ? name.toLowerCase() : name)
  const names = fold(relative).split('/')
  return relative !== '' && pattern.choices.some(choice => matchesGlob(choice.map(fold), names))
}
