import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { HANDLER_ID } from './carrier.ts'

export const ROW_ID = 'grant-ledger'

/** Early hosts have no `profileContext`, but load their plugins from the profile's folder. */
export function profileOf(ctx: Context): string | undefined {
  const folder = /\/profiles\/([^/]+)\/$/.exec(ctx.root.baseUrl ?? '')?.[1]
  return ctx.get('profileContext')?.name ?? (folder && decodeURIComponent(folder))
}

/** The files in which a user configures a profile. The first outranks the second. */
export function patchFilesOf(dshHome: string, profile: string): [home: string, profile: string] {
  return [join(dshHome, 'cordis.patch.yml'), join(dshHome, 'profiles', profile, 'cordis.patch.yml')]
}

interface PatchRow {
  id?: unknown
  insert?: PatchRow[]
  config?: unknown
}

const ROW_KEYS = ['id', 'name', 'config', 'disabled', 'inject', 'intercept', 'isolate', 'group']

/** dsh ignores a row that has the package's name for its id, or settings that are not indented under `config`. */
export function slipIn(row: { id?: unknown }): string | undefined {
  if (row.id === HANDLER_ID) return `the row's id must be ${ROW_ID}, not ${HANDLER_ID}`
  const stray = row.id === ROW_ID && Object.keys(row).find(key => !ROW_KEYS.includes(key))
  return stray ? `"${stray}" stands beside config: in the row ${ROW_ID}; indent it under config:` : undefined
}

/** The row of a patch that gives the plugin its config: the last, since each replaces the whole of it. */
export function configRowIn(patch: PatchRow[]): PatchRow | undefined {
  const rows = patch.flatMap(row => row.insert ?? row)
  const slip = rows.map(slipIn).find(Boolean)
  if (slip) throw new Error(slip)
  return rows.findLast(row => row.id === ROW_ID && 'config' in row)
}
