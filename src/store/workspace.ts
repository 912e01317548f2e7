import { posix } from 'node:path'
import type { Place } from '../analysis/types.ts'
import type { Entry, Unreadable } from '../ledger/entry.ts'
import type { Grants } from '../ledger/state.ts'
import { foldJournal } from '../projection/grants.ts'
import { folderOf } from '../rules/folders.ts'
import { Journal, journalFile } from './journal.ts'

/**
 * The grants that outlive a session. A repository's folders and worktrees share its journal. A grant with no `folder`
 * was made for one folder alone, whose own journal holds it.
 */
export class Workspace {
  readonly #place: Place
  /** The repository's, then the folder's own if that is another. */
  readonly #journals: Journal[]
  #seen?: { lists: (Entry | Unreadable)[][]; grants: Grants }

  constructor(place: Place) {
    this.#place = place
    const folders = new Set([place.repository, place.workspace])
    this.#journals = [...folders].map(folder => new Journal(journalFile(place.dshHome, folder)))
  }

  /** Looks at the files every time, so that another process's revoke holds at once. */
  grants(): Grants {
    const lists = this.#journals.map(journal => journal.entries())
    if (!this.#seen || lists.some((list, at) => list !== this.#seen?.lists[at])) {
      this.#seen = { lists, grants: foldJournal(this.entries()) }
    }
    return this.#seen.grants
  }

  entries(): (Entry | Unreadable)[] {
    const [shared = [], own] = this.#journals.map(journal => journal.entries())
    if (!own) return shared
    const here = folderOf(this.#place)
    return [
      // This folder may have been a repository of its own.
      ...own.map(entry =>
        entry.kind === 'grant' && entry.folder !== undefined
          ? { ...entry, folder: posix.join(here, entry.folder) }
          : entry,
      ),
      ...shared.filter(entry => entry.kind !== 'grant' || entry.folder !== undefined),
    ]
  }

  /** A revoke goes to the journal that holds its grant. */
  append(entries: Entry[]): void {
    const [shared, own] = this.#journals as [Journal, Journal?]
    const ownIds = new Set(own?.grants().held.map(grant => grant.id))
    const isOwn = (entry: Entry): boolean => entry.kind === 'revoke' && ownIds.has(entry.id)
    own?.append(entries.filter(isOwn), this.#place.workspace)
    shared.append(
      entries.filter(entry => !isOwn(entry)),
      this.#place.repository,
    )
  }
}
