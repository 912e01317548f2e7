import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { decode, encode } from '../ledger/codec.ts'
import type { Entry, Unreadable } from '../ledger/entry.ts'
import type { Grants } from '../ledger/state.ts'
import type { Place } from '../analysis/types.ts'
import { evolveGrants, NO_GRANTS } from '../projection/grants.ts'

/** Ends a line that a crash cut short. Its writer never reported success, so it can be skipped. */
const TORN = ' <torn>'

/** One workspace's grants: an append-only JSON Lines file that several dsh processes may share. */
export class Journal {
  readonly file: string
  #seen = { stamp: '', grants: NO_GRANTS }

  constructor({ dshHome, workspace }: Pick<Place, 'dshHome' | 'workspace'>) {
    const name = createHash('sha256').update(workspace).digest('hex').slice(0, 32)
    this.file = join(dshHome, 'grant-ledger', `${name}.jsonl`)
  }

  /** Looks at the file every time, so that another process's revoke holds at once. */
  grants(): Grants {
    const stats = statSync(this.file, { throwIfNoEntry: false })
    const stamp = stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : ''
    if (stamp !== this.#seen.stamp) this.#seen = { stamp, grants: foldJournal(this.entries()) }
    return this.#seen.grants
  }

  entries(): (Entry | Unreadable)[] {
    const lines = this.#text().split('\n')
    if (isTorn(lines.at(-1) ?? '')) lines.pop()
    return lines.flatMap((line, index) => {
      if (line.trim() === '' || line.trimEnd().endsWith(TORN)) return []
      const entry = decode(line)
      return entry.kind === 'unreadable' ? { ...entry, problem: `${this.file}:${index + 1}: ${entry.problem}` } : entry
    })
  }

  /** One write in append mode, which the system doesn't interleave with another process's. */
  append(entries: Entry[]): void {
    const tail = this.#text().split('\n').at(-1) ?? ''
    const seal = tail === '' ? '' : `${isTorn(tail) ? TORN : ''}\n`
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 })
    appendFileSync(this.file, seal + entries.map(entry => `${encode(entry)}\n`).join(''), { mode: 0o600, flush: true })
  }

  #text(): string {
    return statSync(this.file, { throwIfNoEntry: false }) ? new TextDecoder().decode(readFileSync(this.file)) : ''
  }
}

export function foldJournal(entries: (Entry | Unreadable)[]): Grants {
  return entries.reduce((grants, entry) => evolveGrants(grants, entry, 'workspace'), NO_GRANTS)
}

/** A last line that is whole JSON lacks only its newline, and counts. */
function isTorn(tail: string): boolean {
  try {
    JSON.parse(tail)
    return false
  } catch {
    return true
  }
}
