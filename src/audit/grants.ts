import { globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { localPlace } from '../analysis/place.ts'
import type { HeldGrant } from '../ledger/entry.ts'
import { unexpired } from '../ledger/held.ts'
import type { Text } from '../messages/en/audit.ts'
import { Journal, journalFile } from '../store/journal.ts'
import { eachSession, inWorkspace, type Search } from '../store/log-search.ts'
import { grantsUsedBy, type Row } from './row.ts'
import { readRows } from './stored-rows.ts'

export interface ListedGrant extends Omit<HeldGrant, 'pattern' | 'callId'> {
  rule: string
  /** Missing for a journal of 0.1.0 whose sessions are all gone. */
  workspace?: string
  journal: string
  uses: number
  lastUsed?: number
}

export function journalsIn(dshHome: string): Journal[] {
  const cwd = dirname(journalFile(dshHome, ''))
  return globSync('*.jsonl', { cwd }).map(name => new Journal(join(cwd, name)))
}

/** What the sessions say about the journals' grants: their uses, and the folders that journals of 0.1.0 are for. */
export class GrantUses {
  readonly #uses = new Map<string, { uses: number; lastUsed: number }>()
  readonly #folders = new Set<string>()

  addFolder(folder: string | undefined): void {
    if (folder !== undefined) this.#folders.add(folder)
  }

  add(rows: readonly Row[]): void {
    for (const row of rows) {
      for (const id of row.kind === 'decision' ? grantsUsedBy(row) : []) {
        const { uses = 0, lastUsed = 0 } = this.#uses.get(id) ?? {}
        this.#uses.set(id, { uses: uses + 1, lastUsed: Math.max(lastUsed, row.time) })
      }
    }
  }

  /** The grants in force, by workspace and then by age. */
  list({ dshHome, workspace: wanted, warn }: Search, { cli, flaw }: Text): ListedGrant[] {
    const named = [...this.#folders, wanted ?? '.'].map(folder => localPlace(folder).workspace)
    const folders = new Map(named.map(folder => [journalFile(dshHome, folder), folder]))
    const isWanted = inWorkspace(wanted)
    const listed = journalsIn(dshHome).flatMap(journal => {
      try {
        const workspace = journal.folder ?? folders.get(journal.file)
        if (!isWanted(workspace)) return []
        const { held, damage } = journal.grants()
        if (damage) warn(cli.grants.damage(flaw(damage.flaw), damage.suspended))
        return unexpired(held, Date.now()).map(grant => this.#listed(grant, journal, workspace))
      } catch (error) {
        warn(cli.log.unreadableFile(journal.file, (error as Error).message))
        return []
      }
    })
    return listed.toSorted((left, right) => (left.workspace ?? '').localeCompare(right.workspace ?? ''))
  }

  #listed(
    { id, pattern: rule, callId: _callId, ...terms }: HeldGrant,
    { file }: Journal,
    workspace?: string,
  ): ListedGrant {
    return { id, rule, workspace, ...terms, uses: 0, ...this.#uses.get(id), journal: file }
  }
}

export async function listGrants(search: Search, text: Text): Promise<ListedGrant[]> {
  if (journalsIn(search.dshHome).length === 0) return []
  const uses = new GrantUses()
  await eachSession(search, async ({ log }, report) => {
    uses.addFolder(log.header.cwd)
    await readRows(log, { text, report, ownOnly: true }, rows => uses.add(rows))
  })
  return uses.list(search, text)
}
