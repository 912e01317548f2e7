import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import type { Place } from './types.ts'

const MAX_LINKS = 40

/** This machine, as a place to judge calls in. */
export function localPlace(workspace: string, dshHome?: string): Place {
  const home = realPath(homedir())
  const configured = dshHome ?? (process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh')
  const root = realPath(resolve(workspace))
  return {
    workspace: root,
    home,
    dshHome: realPath(resolve(configured.replace(/^~(?=$|[\\/])/, () => home))),
    platform: process.platform === 'win32' ? 'win32' : 'posix',
    ignoreCase: ignoresCase(root),
    realPath: path => (hasNoLinksBelow(root, path) ? path : realPath(path)),
    list,
  }
}

/** Most paths are in the workspace, whose own links are resolved already. This takes one system call for each name. */
function hasNoLinksBelow(root: string, path: string): boolean {
  if (process.platform === 'win32' || !path.startsWith(`${root}/`) || path.includes('/..')) return false
  try {
    for (let end = root.length; end >= 0;) {
      end = path.indexOf('/', end + 1)
      const stats = lstatSync(end < 0 ? path : path.slice(0, end), { throwIfNoEntry: false })
      if (!stats || stats.isSymbolicLink()) return !stats
    }
    return true
  } catch {
    return false
  }
}

function realPath(path: string, links = 0): string {
  const missing: string[] = []
  for (let folder = path; ; folder = dirname(folder)) {
    try {
      // Asking first is several times cheaper than the error for a missing file.
      if (existsSync(folder))
        return missing.reduceRight((parent, name) => join(parent, name), realpathSync.native(folder))
      // A write to a dangling link creates its target.
      if (links < MAX_LINKS && lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) {
        const target = readlinkSync(folder)
        const absolute = isAbsolute(target) ? target : `${dirname(folder)}/${target}`
        return realPath([absolute, ...missing.toReversed()].join('/'), links + 1)
      }
    } catch {
      // What can't be inspected is taken as spelled, below its nearest parent that can.
    }
    if (dirname(folder) === folder) return path
    missing.push(basename(folder))
  }
}

function list(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : []
  } catch {
    return []
  }
}

function ignoresCase(folder: string): boolean {
  const swapped = folder === folder.toUpperCase() ? folder.toLowerCase() : folder.toUpperCase()
  if (swapped === folder || !existsSync(folder)) return process.platform === 'win32' || process.platform === 'darwin'
  return existsSync(swapped)
}
