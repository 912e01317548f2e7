import { existsSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { parseDocument } from 'yaml'
import { parseConfig, settingsOf } from '../config.ts'
import { configRowIn, patchFilesOf, ROW_ID } from '../host/profile.ts'
import type { Settings } from '../ledger/settings.ts'

export interface LoadedConfig {
  settings: Settings
  /** Where it came from, in words. */
  source: string
}

/** Stands for a `!!js` value, which only dsh can evaluate. Other plugins' rows may hold them. */
const EXPRESSION = '\0js'

/** Reads the plugin's config, or a whole patch file with the plugin's row in it. */
export function loadConfigFile(file: string): LoadedConfig {
  return loadIfConfigured(file) ?? defaults(`${file} gives the row ${ROW_ID} no config`)
}

/** The config that dsh would give the plugin in a profile. */
export function loadProfileConfig(dshHome: string, profile: string): LoadedConfig {
  const candidates = patchFilesOf(dshHome, profile)
  // dsh makes `web` on its first start.
  if (profile !== 'web' && !existsSync(dirname(candidates[1])))
    throw new Error(`${dshHome} has no profile "${profile}"`)
  const files = candidates.filter(file => existsSync(file))
  return files.map(loadIfConfigured).find(Boolean) ?? defaults(`the profile ${profile} sets none`)
}

function defaults(why: string): LoadedConfig {
  return { settings: settingsOf({}), source: `the defaults, since ${why}` }
}

function loadIfConfigured(file: string): LoadedConfig | undefined {
  try {
    const content = readYaml(file)
    const isPatch = Array.isArray(content) || 'id' in Object(content)
    const row = isPatch ? configRowIn(rowsOf(content)) : { config: content }
    if (!row) return undefined
    if (JSON.stringify(row.config).includes(JSON.stringify(EXPRESSION))) {
      throw new Error('the config holds a !!js expression, which only dsh can evaluate; write its value instead')
    }
    return { settings: settingsOf(parseConfig(row.config)), source: file }
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`, { cause: error })
  }
}

function readYaml(file: string): unknown {
  const customTags = [{ tag: 'tag:yaml.org,2002:js', resolve: () => EXPRESSION }]
  // A lone carriage return ends a line for dsh's parser, but not for this one.
  const document = parseDocument(readFileSync(file, 'utf8').replace(/\r\n?/g, '\n'), { customTags, logLevel: 'error' })
  const [error] = document.errors
  // The lines after the first quote the file.
  if (error) throw new Error(error.message.replace(/:?\n[^]*/, ''))
  return document.toJS()
}

function rowsOf(patch: unknown): object[] {
  const rows = [patch].flat()
  if (rows.every(row => typeof row === 'object' && row !== null)) return rows
  throw new Error(`expected config keys such as deny:, or patch rows such as - id: ${ROW_ID}`)
}
