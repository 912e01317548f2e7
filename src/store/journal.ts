import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { decode, encode } from '../ledger/codec.ts'
import type { Entry, Unreadable } from '../ledger/entry.ts'
import type { Grants } from '../ledger/state.ts'
import { foldJournal } from '../projection/grants.ts'

/** Ends a line that a crash cut short. Its writer never reported success, so it can be skipped. */
const TORN = ' <torn>'

export function journalFile(dshHome: string, folder: string): string {
  return join(dshHome, 'grant-ledger', `${createHash('sha256').update(folder).digest('hex').slice(0, 32)}.jsonl`)
}

/** One folder's grants: an append-only JSON Lines file that several dsh processes may share. */
export class Journal {
  readonly file: string
  #seen: { stamp?: string; entries: (Entry | Unreadable)[] } = { entries: [] }

  constructor(file: string) {
    this.file = file
  }

  /** The folder that it is for. A journal of 0.1.0 doesn't say. */
  get folder(): string | undefined {
    return this.entries().find(entry => entry.kind === 'workspace')?.path
  }

  grants(): Grants {
    return foldJournal(this.entries())
  }

  /** The same list for as long as the file is unchanged. */
  entries(): (Entry | Unreadable)[] {
    const stamp = stampOf(this.file)
    if (stamp !== this.#seen.stamp) this.#seen = { stamp, entries: this.#read() }
    return this.#seen.entries
  }

  /** One write in append mode, which the system doesn't interleave with another process's. */
  append(entries: Entry[], folder?: string): void {
    if (entries.length === 0) return
    const heading: Entry[] =
      folder !== undefined && this.folder === undefined ? [{ kind: 'workspace', path: folder }] : []
    const lines = [...heading, ...entries].map(entry => `${encode(entry)}\n`)
    const tail = this.#text().split('\n').at(-1) ?? ''
    const seal = tail === '' ? '' : `${isTorn(tail) ? TORN : ''}\n`
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 })
    appendFileSync(this.file, seal + lines.join(''), { mode: 0o600, flush: true })
  }

  #read(): (Entry | Unreadable)[] {
    const lines = this.#text().split('\n')
    if (isTorn(lines.at(-1) ?? '')) lines.pop()
    return lines.flatMap((line, index) => {
      if (line.trim() === '' || line.trimEnd().endsWith(TORN)) return []
      const entry = decode(line)
      return entry.kind === 'unreadable'
        ? { ...entry, flaw: { ...entry.flaw, at: `${this.file}:${index + 1}` } }
        : entry
    })
  }

  #text(): string {
    return statSync(this.file, { throwIfNoEntry: false }) ? new TextDecoder().decode(readFileSync(this.file)) : ''
  }
}

/** Changes whenever the file does. Undefined if there is none. */
export function stampOf(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false })
  return stats && `${stats.ino}:${stats.size}:${stats.ctimeMs}`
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
