import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'

/** Early hosts have no `profileContext`, but load their plugins from the profile's folder. */
export function profileOf(ctx: Context): string | undefined {
  const folder = /\/profiles\/([^/]+)\/$/.exec(ctx.baseUrl ?? '')?.[1]
  return ctx.get('profileContext')?.name ?? (folder && decodeURIComponent(folder))
}

/** The files in which a user configures a profile. The second outranks the first. */
export function patchFilesOf(dshHome: string, profile: string): [profile: string, home: string] {
  return [join(dshHome, 'profiles', profile, 'cordis.patch.yml'), join(dshHome, 'cordis.patch.yml')]
}

/** Every file that configures this dsh, each outranking those before it. None if it was started with no profile. */
export function configFilesOf(ctx: Context, dshHome: string): string[] {
  const profile = profileOf(ctx)
  if (profile === undefined) return []
  const [own, home] = patchFilesOf(dshHome, profile)
  return [ctx.get('profileContext')?.patchPath ?? own, home, ...overlaysOf(ctx)]
}

/** dsh keeps only the rows of its `--patch` files. Its own flags come before those that it hands to the app. */
function overlaysOf(ctx: Context): string[] {
  const appArgs: string[] = ctx.get('cmdlineArgs')?.get() ?? []
  const args = process.argv.slice(2, process.argv.length - appArgs.length)
  const { values } = parseArgs({ args, options: { patch: { type: 'string', multiple: true } }, strict: false })
  return (values.patch ?? []).map(file => resolve(String(file)))
}
