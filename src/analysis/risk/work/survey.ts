import { createReadStream, existsSync } from 'node:fs'
import { lstat, readdir } from 'node:fs/promises'
import { posix } from 'node:path'
import { text } from 'node:stream/consumers'
import { below } from '../../paths.ts'
import { findCheckout } from '../../repository.ts'
import type { Place } from '../../types.ts'
import { generatedFolder, isTemporaryFile } from '../disposable.ts'
import { ancestors, holds, inProject } from '../zones.ts'
import { Git } from './git.ts'
import { readStatus } from './status.ts'
import type { Content, Slot } from './status.ts'

/** Past this many files, a folder is taken whole instead of being listed. */
const MAX_WALKED = 5000
/** The parts of git's folder that hold the history: `.git/objects/ab`, but not `.git/refs/heads/a.lock`. */
const HISTORY = /\/\.git\/(objects|refs|logs|modules|packed-refs)(?!.*\.lock$)(\/|$)/

/** Past this many lost files, it no longer matters that one of them may be empty. */
const MAX_OPENED = 50
/** How a compiled program starts: ELF and Mach-O. */
const EXECUTABLE = /^(7f454c46|cffaedfe|cafebabe)/

/** Finds what exists only on this disk: changes, untracked files and the history of repositories. */
export class Survey {
  readonly slots: Slot[] = []
  private place: Place
  private signal: AbortSignal
  private walked = 0

  constructor(place: Place, signal: AbortSignal) {
    this.place = place
    this.signal = signal
  }

  /** With `trackedOnly` it leaves out untracked files, submodules and the history. */
  async look(roots: string[], trackedOnly: boolean): Promise<void> {
    for (const [checkout, own] of Map.groupBy(roots, root => findCheckout(root)?.root)) {
      if (checkout !== undefined) await this.lookInCheckout(checkout, own, trackedOnly)
      else for (const root of own) if (inProject(root, this.place) !== undefined) await this.walk(root, {})
    }
  }

  private async lookInCheckout(checkout: string, roots: string[], trackedOnly: boolean): Promise<void> {
    const git = new Git(checkout, this.signal)
    for (const path of roots.filter(root => HISTORY.test(root))) {
      this.slots.push({ path, file: { what: 'history', name: path } })
    }
    const inTree = roots.filter(root => !holds(`${checkout}/.git`, root, this.place))
    const isWhole = !trackedOnly && roots.some(root => holds(root, `${checkout}/.git`, this.place))
    if (isWhole) await this.addHistory(git)
    if (inTree.length === 0) return

    const { changed, untracked, submodules } = await readStatus(git, inTree, trackedOnly)
    for (const slot of changed) this.slots.push(slot)
    const asked = new Set(inTree)
    for (const { path, ignored, isFolder } of untracked) {
      // Git names an ignored folder even when asked about one file in it.
      const isAsked = ancestors(path).some(folder => asked.has(folder))
      for (const root of isAsked ? [path] : isFolder ? inTree.filter(each => holds(path, each, this.place)) : []) {
        if (await this.isGenerated(root, git, ignored)) continue
        if (isFolder) await this.walk(root, { checkout, ignored, folder: path })
        else this.add(root, { checkout, ignored })
      }
    }
    await this.look(
      submodules.filter(path => existsSync(`${path}/.git`)),
      false,
    )
  }

  private async addHistory(git: Git): Promise<void> {
    const name = `${git.root}/.git`
    // Another repository, such as a clone of a dependency, matters only if it has commits that no remote has.
    const commits = holds(git.root, this.place.repository, this.place)
      ? ['--all']
      : ['--branches', '--glob=refs/stas[h]', '--not', '--remotes']
    const isUnique = (await lstat(name)).isDirectory() && (await git.text('rev-list', '-n1', ...commits)) !== ''
    const file = isUnique ? { what: 'history' as const, name } : undefined
    this.slots.push({ path: `${name}/HEAD`, checkout: git.root, isGitFolder: true, file })
  }

  /** A folder named `build` is source if git tracks files in it and doesn't ignore this one. */
  private async isGenerated(path: string, git: Git, ignored: boolean): Promise<boolean> {
    const relative = this.relative(path, git.root)
    const folder = generatedFolder(relative, ignored)
    if (folder === undefined || ignored || folder === relative) return folder !== undefined
    return !(await git.tracks(path.slice(0, path.length - relative.length) + folder))
  }

  private async walk(root: string, facts: Partial<Slot>): Promise<void> {
    const stats = await lstat(root).catch(() => undefined)
    if (!stats || (!facts.checkout && generatedFolder(inProject(root, this.place) ?? ''))) return
    if (stats.isFile()) this.add(root, facts)
    else if (stats.isDirectory()) await this.walkFolder(root, facts)
  }

  private async walkFolder(folder: string, facts: Partial<Slot>): Promise<void> {
    this.signal.throwIfAborted()
    const entries = this.walked > MAX_WALKED ? undefined : await readdir(folder, { withFileTypes: true })
    if (!entries || entries.length > MAX_WALKED) return this.add(folder, { ...facts, isUnlisted: true })
    if (entries.some(({ name }) => name === '.git')) return this.look([folder], false)
    this.walked += entries.length
    // Tools mark their caches and environments, whatever the folder is called.
    if (entries.some(({ name }) => name === 'CACHEDIR.TAG' || name === 'pyvenv.cfg')) return
    for (const entry of entries) {
      const path = posix.join(folder, entry.name)
      if (entry.isFile()) this.add(path, facts)
      else if (entry.isDirectory() && !generatedFolder(entry.name)) await this.walkFolder(path, facts)
    }
  }

  private add(path: string, facts: Partial<Slot>): void {
    if (!isTemporaryFile(path, facts.ignored))
      this.slots.push({ ...facts, path, file: { what: 'untracked', name: path } })
  }

  /** The names above the workspace or the checkout say nothing of what is in it. */
  private relative(path: string, checkout: string): string {
    const [fromCheckout = '', fromWorkspace] = [checkout, this.place.workspace].map(root =>
      below(root, path, this.place),
    )
    return fromWorkspace !== undefined && fromWorkspace.length < fromCheckout.length ? fromWorkspace : fromCheckout
  }
}

/** Leaves out links, empty files and compiled programs. */
export async function worthKeeping(lost: Content[]): Promise<Content[]> {
  const kept: Content[] = []
  for (const content of lost) {
    const isUnread = content.what !== 'untracked' || kept.length >= MAX_OPENED
    if (isUnread || (await holdsWork(content.name).catch(() => true))) kept.push(content)
  }
  return kept
}

async function holdsWork(path: string): Promise<boolean> {
  const stats = await lstat(path)
  if (!stats.isFile()) return stats.isDirectory()
  return stats.size > 0 && !EXECUTABLE.test(await text(createReadStream(path, { end: 3, encoding: 'hex' })))
}
