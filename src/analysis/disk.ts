import { existsSync, lstatSync, opendirSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { join, parse, resolve, sep } from 'node:path'
import type { FileKind, Listed } from './types.ts'

const MAX_LINKS = 40
const SEPARATOR = sep === '/' ? '/' : /[\\/]/

/**
 * Resolves the links in an absolute path, which need not exist: a write to a dangling link creates its target.
 * It takes one system call for each name that exists, below a `trusted` folder that is known to hold no link.
 */
export function realPath(path: string, trusted?: string): string {
  if (path === trusted) return path
  let folder = trusted && path.startsWith(trusted + sep) ? trusted : parse(path).root
  const names = path.slice(folder.length).split(SEPARATOR).reverse()
  for (let links = 0; names.length > 0;) {
    const next = child(folder, names.at(-1)!)
    const target = linkAt(next)
    if (target === undefined || links > MAX_LINKS) break
    names.pop()
    if (target === '') folder = next
    else {
      const { root } = parse(target)
      names.push(...target.slice(root.length).split(SEPARATOR).reverse())
      folder = resolve(folder, root)
      links++
    }
  }
  // A disk that ignores case has its own spelling of a name, and Windows has short ones, such as `PROGRA~1`.
  if (process.platform !== 'linux' && existsSync(folder)) folder = realpathSync.native(folder)
  return names.length > 0 ? join(folder, names.reverse().join(sep)) : folder
}

/** `join` would go over the whole path again for each name. */
const child = (folder: string, name: string): string =>
  name === '' || name.startsWith('.') || folder.endsWith(sep) ? join(folder, name) : folder + sep + name

/** Where a link points. Empty for anything else that exists. */
function linkAt(path: string): string | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false })
    return stats && (stats.isSymbolicLink() ? readlinkSync(path) : '')
  } catch {
    return undefined
  }
}

export function kindOf(path: string): FileKind {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    return !stats ? 'missing' : stats.isDirectory() ? 'folder' : 'file'
  } catch {
    return 'missing'
  }
}

/** Reads no more of a folder than `limit` names, however large it is. */
export function list(folder: string, limit: number): Listed[] {
  const listed: Listed[] = []
  if (kindOf(folder) !== 'folder') return listed
  try {
    const open = opendirSync(folder, { bufferSize: 256 })
    try {
      for (let entry; listed.length < limit && (entry = open.readSync());) {
        listed.push({ name: entry.name, isFolder: entry.isDirectory() })
      }
    } finally {
      open.closeSync()
    }
  } catch {
    // The command can't list it either.
  }
  return listed
}
