import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'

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

/** The row of a patch that gives the plugin its config: the last, since each replaces the whole of it. */
export function configRowIn(patch: PatchRow[]): PatchRow | undefined {
  return patch.flatMap(row => row.insert ?? row).findLast(row => row.id === ROW_ID && 'config' in row)
}
