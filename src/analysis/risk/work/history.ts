import { posix } from 'node:path'
import type { Contents } from './contents.ts'
import type { Git } from './git.ts'
import type { Slot } from './status.ts'

export interface Stash {
  title: string
  /** Its commit, unless the call itself makes it. */
  id?: string
  /** What it holds, once the call has made or applied it. */
  slots?: Slot[]
}

const MAX_COMMITS = '--max-count=1000'

/** One checkout's branches and stashes, as the call's earlier commands leave them. */
export class History {
  readonly git: Git
  /** The branch or commit that is checked out. */
  head = 'HEAD'
  /** What the call has merged, pushed or given another name, so that it outlives its branch. */
  readonly saved: string[] = []
  private deleted = ['refs/stash']
  private stashList: Stash[] | undefined
  private contents: Contents

  constructor(git: Git, contents: Contents) {
    this.git = git
    this.contents = contents
  }

  /** The commit that a name will stand for by now. */
  commit(name: string): Promise<string | undefined> {
    return this.git.commit(name.replace(/^(HEAD|@)(?=$|[~^])/, () => this.head))
  }

  /** The full name of the branch that is checked out, or `HEAD` if none is. */
  async branch(): Promise<string> {
    return (await this.git.list('rev-parse', '--revs-only', '--symbolic-full-name', this.head))[0] ?? this.head
  }

  /** The titles of the commits that nothing holds once a ref is deleted, or points at `to`. */
  async strand(ref: string, to?: string): Promise<string[]> {
    if (this.saved.length === 0) this.contents.kept.delete(ref)
    const tip = await this.git.commit(ref)
    if (!tip) return []
    this.deleted.push(ref)
    const named = await Promise.all([...this.saved, ...(to ? [to] : [])].map(name => this.git.commit(name)))
    const others = [...this.deleted.map(name => `--exclude=${name}`), '--glob=refs/*', ...named.flatMap(id => id ?? [])]
    const titles = await this.titles(tip, '--not', ...others)
    return titles.length > 0 && (await this.isSquashedInto(to ?? this.head, tip)) ? [] : titles
  }

  async titles(...revisions: string[]): Promise<string[]> {
    const lines = await this.git.list('rev-list', MAX_COMMITS, '--format=%h %s', ...revisions, '--')
    return lines.filter(line => !line.startsWith('commit '))
  }

  /** Whether every file that `tip` changed is the same in `other`, as after a squash or a rebase. */
  private async isSquashedInto(other: string, tip: string): Promise<boolean> {
    const id = await this.git.commit(other)
    const [base] = id && id !== tip ? await this.git.list('merge-base', id, tip).catch(() => []) : []
    if (!base) return false
    const [own, differing] = [await this.changed(base, tip), new Set(await this.changed(id!, tip))]
    return own.length > 0 && !own.some(path => differing.has(path))
  }

  async changed(from: string, to: string, ...options: string[]): Promise<string[]> {
    const names = await this.git.list('diff-tree', '-z', '-r', '--name-only', '--no-renames', ...options, from, to)
    return names.map(name => posix.join(this.git.root, name))
  }

  /** Newest first. The caller changes the list as the call would. */
  async stashes(): Promise<Stash[]> {
    if (this.stashList) return this.stashList
    const any = await this.git.commit('refs/stash')
    const lines = any ? await this.git.list('rev-list', '--walk-reflogs', '--format=%H %s', 'refs/stash', '--') : []
    return (this.stashList = lines
      .filter(line => !line.startsWith('commit '))
      .map((line, at) => ({ id: line.split(' ')[0]!, title: `stash@{${at}}:${line.slice(line.indexOf(' '))}` })))
  }

  /** The files in a stash from before the call. Its third parent, if it has one, holds the untracked ones. */
  async slotsOf({ id, title }: Stash): Promise<Slot[]> {
    const tracked = await this.changed(`${id}^`, id!, '--diff-filter=d')
    const third = await this.git.commit(`${id}^3`)
    const untracked = third ? await this.changed('--root', third, '--no-commit-id') : []
    const slot = (path: string, inIndex: boolean): Slot => ({
      path,
      inIndex,
      file: this.contents.follow({ what: 'stash', name: title }),
    })
    return [...tracked.map(path => slot(path, true)), ...untracked.map(path => slot(path, false))]
  }
}
