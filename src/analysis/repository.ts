import { readFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { kindOf, list, realPath } from './disk.ts'

// Git's own files say all this, as gitrepository-layout(5) describes them, so git needn't run.

export interface Checkout {
  root: string
  /** The main checkout's root, or a bare repository's folder. */
  repository: string
  /** This worktree's git folder. */
  own: string
  /** The git folder that all the worktrees share. */
  common: string
}

const MAX_WORKTREES = 1000

export function findCheckout(folder: string): Checkout | undefined {
  const dotGit = join(folder, '.git')
  const kind = kindOf(dotGit)
  if (kind === 'folder') return { root: folder, repository: folder, own: dotGit, common: dotGit }
  const own = kind === 'file' ? pathIn(dotGit) : undefined
  if (!own) return dirname(folder) === folder ? undefined : findCheckout(dirname(folder))
  const common = pathIn(join(own, 'commondir'))
  // A submodule, or a copy of a worktree, is a repository of its own.
  if (!common || pathIn(join(own, 'gitdir')) !== dotGit) return { root: folder, repository: folder, own, common: own }
  return { root: folder, repository: basename(common) === '.git' ? dirname(common) : common, own, common }
}

/** The checkout's root, then those of the repository's other worktrees. */
export function rootsOf({ root, repository, common }: Checkout): string[] {
  const worktrees = list(join(common, 'worktrees'), MAX_WORKTREES).flatMap(({ name }) => {
    const dotGit = pathIn(join(common, 'worktrees', name, 'gitdir'))
    // Each side must name the other, or a stale entry could claim any folder.
    return dotGit && pathIn(dotGit) === join(common, 'worktrees', name) ? dirname(dotGit) : []
  })
  return [...new Set([root, ...(repository === common ? [] : [repository]), ...worktrees])]
}

/** Undefined if HEAD is detached, or the refs are in a reftable, which leaves `.invalid` here. */
export function branchOf({ own }: Checkout): string | undefined {
  return /^ref: refs\/heads\/([^.].*)/.exec(textOf(join(own, 'HEAD')) ?? '')?.[1]
}

/** The path that one of git's pointer files holds. */
function pathIn(file: string): string | undefined {
  const target = textOf(file)?.replace('gitdir: ', '')
  return target && realPath(resolve(dirname(file), target))
}

function textOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').trim()
  } catch {
    return undefined
  }
}
