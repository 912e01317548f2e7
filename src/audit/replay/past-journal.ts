import type { Entry, HeldGrant, Unreadable } from '../../ledger/entry.ts'
import type { Grants } from '../../ledger/state.ts'
import { foldJournal } from '../../projection/grants.ts'

/** A workspace's grants as they stood at each moment, for moments that only move forward. */
export class PastJournal {
  readonly #entries: (Entry | Unreadable)[]
  #grants = foldJournal([])
  #nextChange = -Infinity

  constructor(entries: (Entry | Unreadable)[]) {
    this.#entries = entries
  }

  /** Within one millisecond the order is unknown, so only `used`, the grants that a decision names, count as held. */
  at(time: number, used: readonly HeldGrant[] = []): Grants {
    if (time >= this.#nextChange) {
      this.#grants = foldJournal(this.#entries.filter(entry => appliesFrom(entry) <= time))
      this.#nextChange = this.#entries
        .map(appliesFrom)
        .reduce((next, from) => (from > time ? Math.min(next, from) : next), Infinity)
    }
    const { held } = this.#grants
    const missing = used.filter(({ id, scope }) => scope === 'workspace' && !held.some(grant => grant.id === id))
    return missing.length > 0 ? { ...this.#grants, held: [...held, ...missing] } : this.#grants
  }
}

function appliesFrom(entry: Entry | Unreadable): number {
  return entry.kind === 'grant'
    ? entry.time + 1
    : entry.kind === 'trust'
      ? entry.time
      : entry.kind === 'revoke'
        ? entry.time
        : -Infinity
}
