import { globSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { localPlace } from '../../analysis/place.ts'
import { patchFilesOf } from '../../host/profile.ts'
import type { Locale } from '../../messages/index.ts'
import { localeOfFiles } from '../../store/config-file.ts'

/** The language of the config that a command line names, or else of the web profile, or of any other. */
export function localeFor(args: string[]): Locale {
  const options = { config: { type: 'string' }, profile: { type: 'string' } } as const
  const { config, profile } = parseArgs({ args, options, strict: false }).values
  const { dshHome } = localPlace('.')
  const profiles = profile ? [String(profile)] : [...globSync('*', { cwd: join(dshHome, 'profiles') }), 'web']
  const files = profiles.flatMap(name => patchFilesOf(dshHome, name))
  return localeOfFiles(config ? [...files, String(config)] : files) ?? 'en'
}
