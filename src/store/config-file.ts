import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { checkConfig, localeNamedIn, settingsOf } from '../config.ts'
import { patchFilesOf } from '../host/profile.ts'
import type { Settings } from '../ledger/settings.ts'
import { MESSAGES, type Locale, type Messages } from '../messages/index.ts'
import { Mistake } from '../mistake.ts'
import type { Written } from '../schema.ts'
import { savedIn, type SavedConfig } from './config-rows.ts'
import { parseYaml, readNamed, type YamlFile } from './yaml-file.ts'

export interface LoadedConfig {
  settings: Settings
  /** Where it came from, in words. */
  source: string
}

/** The configs in a profile's patch files, of which the last holds. */
export function savedConfigs(files: string[], inForce?: { file?: string; config: unknown }): SavedConfig[] {
  return files
    .filter(isFile)
    .flatMap(file => savedIn(read(file), file === inForce?.file ? inForce.config : undefined) ?? [])
}

/** The language that these files ask for, even if they can't be parsed. */
export function localeOfFiles(files: string[]): Locale | undefined {
  try {
    return files
      .filter(isFile)
      .map(file => localeNamedIn(readFileSync(file, 'utf8')))
      .findLast(Boolean)
  } catch {
    return undefined
  }
}

/** Reads the plugin's config, or a whole patch file with the plugin's row in it. */
export function loadConfigFile(file: string, { config: words }: Messages = MESSAGES.en): LoadedConfig {
  return load(configOrRowIn(read(file)), words.noRowIn(file))
}

/** The config that dsh would give the plugin in a profile. */
export function loadProfileConfig(
  dshHome: string,
  profile: string,
  { config: words }: Messages = MESSAGES.en,
): LoadedConfig {
  const files = patchFilesOf(dshHome, profile)
  // dsh makes `web` on its first start.
  if (profile !== 'web' && !existsSync(dirname(files[0])))
    throw new Mistake(({ config }) => config.noProfile(dshHome, profile))
  return load(savedConfigs(files).at(-1), words.noneInProfile(profile))
}

function configOrRowIn(yaml: YamlFile): Written | undefined {
  if (Array.isArray(yaml.value)) return savedIn(yaml)
  if (yaml.value === null) return undefined
  if (!('id' in Object(yaml.value))) return yaml
  return savedIn({ ...yaml, value: [yaml.value], lineOf: path => yaml.lineOf(path.slice(1)) })
}

function load(written: Written | undefined, whyDefaults: string): LoadedConfig {
  if (!written?.file) return { settings: settingsOf({}), source: whyDefaults }
  if (JSON.stringify(written.value).includes('"__jsExpr":'))
    throw new Mistake(({ config: words }) => words.expression, written.file)
  return { settings: settingsOf(checkConfig(written), written.file), source: written.file }
}

const read = (file: string): YamlFile => parseYaml(readNamed(file), file)

/** Not a pipe, which `--patch` may name and dsh has drained. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile()
}
