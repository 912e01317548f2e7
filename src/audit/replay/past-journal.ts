import type { Entry, HeldGrant, Unreadable } from '../../ledger/entry.ts'
import { foldJournal } from '../../store/journal.ts'

/** A workspace's grants as they stood at each moment, for moments that only move forward. */
export class PastJournal {
  readonly #entries: (Entry | Unreadable)[]
  #held: HeldGrant[] = []
  #nextChange = -Infinity

  constructor(entries: (Entry | Unreadable)[]) {
    this.#entries = entries
  }

  /** Within one millisecond the order is unknown, so only `used`, the grants that a decision names, count as held. */
  heldAt(time: number, used: readonly HeldGrant[] = []): readonly HeldGrant[] {
    if (time >= this.#nextChange) {
      this.#held = foldJournal(this.#entries.filter(entry => appliesFrom(entry) <= time)).held
      this.#nextChange = this.#entries
        .map(appliesFrom)
        .reduce((next, from) => (from > time ? Math.min(next, from) : next), Infinity)
    }
    const missing = used.filter(({ id, scope }) => scope === 'workspace' && !this.#held.some(grant => grant.id === id))
    return missing.length > 0 ? [...this.#held, ...missing] : this.#held
  }
}

function appliesFrom(entry: Entry | Unreadable): number {
  return entry.kind === 'grant' ? entry.time + 1 : entry.kind === 'revoke' ? entry.time : -Infinity
}
