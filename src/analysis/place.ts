import { existsSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { resolve } from 'node:path'
import { kindOf, list, realPath } from './disk.ts'
import { findCheckout, rootsOf } from './repository.ts'
import type { Place } from './types.ts'

/** This machine, as a place to judge calls in. */
export function localPlace(folder: string, dshHome?: string): Place {
  const home = realPath(homedir())
  const configured = dshHome ?? (process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh')
  const workspace = realPath(resolve(folder))
  const ownHome = realPath(resolve(configured.replace(/^~(?=$|[\\/])/, () => home)))
  const isWindows = process.platform === 'win32'
  const temp = isWindows ? [tmpdir()] : [tmpdir(), '/tmp', '/var/tmp']
  return withWorktrees({
    workspace,
    repository: workspace,
    checkout: workspace,
    roots: [workspace],
    home,
    dshHome: ownHome,
    temp: [...new Set(temp.map(path => realPath(path)))],
    configFiles: [],
    ownUrls: [],
    platform: isWindows ? 'win32' : 'posix',
    ignoreCase: ignoresCase(workspace),
    realPath: path => realPath(path, path.startsWith(ownHome) ? ownHome : workspace),
    kindOf,
    list,
  })
}

/** The same place, with its repository and worktrees as they are now. */
export function withWorktrees(place: Place): Place {
  const checkout = findCheckout(place.workspace)
  if (!checkout) return place
  return { ...place, checkout: checkout.root, repository: checkout.repository, roots: rootsOf(checkout) }
}

function ignoresCase(folder: string): boolean {
  const swapped = folder === folder.toUpperCase() ? folder.toLowerCase() : folder.toUpperCase()
  if (swapped === folder || !existsSync(folder)) return process.platform === 'win32' || process.platform === 'darwin'
  return existsSync(swapped)
}
