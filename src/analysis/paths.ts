import { posix } from 'node:path'
import type { Place } from './types.ts'

// Paths here are absolute and use `/` on every platform: `C:/work/site`.

const NEEDS_NORMALIZING = /(^|\/)\.\.?(\/|$)|\/\/|.\/$/
const DRIVE = /^[a-z]:/i

export const slashed = (path: string, place: Place): string =>
  place.platform === 'win32' ? path.replaceAll('\\', '/').replace(/^\/\/[?.]\//, '') : path

export const native = (path: string, place: Place): string =>
  place.platform === 'win32' ? path.replaceAll('/', '\\') : path

export const folded = (path: string, place: Place): string => (place.ignoreCase ? path.toLowerCase() : path)

export const isAbsolute = (path: string, place: Place): boolean =>
  path.startsWith('/') || path === '~' || path.startsWith('~/') || (place.platform === 'win32' && DRIVE.test(path))

/** Makes a path absolute, but leaves `..` in it, whose meaning depends on links. */
export function join(directory: string, spelling: string, place: Place): string {
  const path = slashed(spelling, place)
  if (!isAbsolute(path, place)) return directory.endsWith('/') ? directory + path : `${directory}/${path}`
  if (path.startsWith('~')) return slashed(place.home, place) + path.slice(1)
  if (place.platform === 'posix' || DRIVE.test(path) || path.startsWith('//')) return path
  // Git Bash spells `C:/` as `/c/`.
  return /^\/[a-z](\/|$)/i.test(path) ? `${path[1]!.toUpperCase()}:/${path.slice(3)}` : directory.slice(0, 2) + path
}

export function normalize(path: string, place: Place): string {
  // Windows ignores a name's trailing dots and spaces, and its default stream.
  const plain = place.platform === 'win32' ? path.replace(/(?<=[^./ ])[. ]{1,16}(?=\/|$)|::\$DATA$/gi, '') : path
  if (!NEEDS_NORMALIZING.test(plain)) return plain
  const root = place.platform === 'win32' ? (/^([a-z]:|\/(?=\/))/i.exec(plain)?.[0] ?? '') : ''
  const rest = posix.normalize(`/${plain.slice(root.length)}`)
  return root + (rest.length > 1 && rest.endsWith('/') ? rest.slice(0, -1) : rest)
}

export const resolve = (directory: string, path: string, place: Place): string =>
  normalize(join(directory, path, place), place)

export const real = (path: string, place: Place): string => normalize(slashed(place.realPath(path), place), place)

/** The path from `folder` down to `path`: empty for the folder itself, and undefined for a path outside it. */
export function below(folder: string, path: string, place: Place): string | undefined {
  const base = slashed(folder, place)
  const start = base.endsWith('/') ? base.length : base.length + 1
  if (path.length > base.length && path[start - 1] !== '/') return undefined
  return folded(path, place).startsWith(folded(base, place)) ? path.slice(start) : undefined
}

/** Git's own folder holds hooks and config, so a write there can run code later. */
export const isInGitFolder = (path: string): boolean => /(^|\/)\.git(\/|$)/i.test(path)
