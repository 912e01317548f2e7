import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Option, type Command } from 'commander'
import { localPlace } from '../../analysis/place.ts'
import { HANDLER_ID } from '../../host/carrier.ts'
import type { Text } from '../../messages/en/audit.ts'
import type { Messages } from '../../messages/index.ts'
import { loadConfigFile, loadProfileConfig, type LoadedConfig } from '../../store/config-file.ts'
import { warn } from './terminal.ts'

export interface ConfigOptions {
  config?: string
  profile?: string
}

export function withConfigOptions(command: Command, { cli }: Text): Command {
  return command
    .option('--config <file>', cli.help.config)
    .addOption(new Option('--profile <name>', cli.help.profile).conflicts('config'))
}

export function loadConfig({ config, profile = 'web' }: ConfigOptions, messages: Messages): LoadedConfig {
  const { cli } = messages.audit
  if (config !== undefined) return loadConfigFile(config, messages)
  const { dshHome } = localPlace('.')
  const loaded = loadProfileConfig(dshHome, profile, messages)
  if (!isInstalledIn(dshHome, profile)) warn(cli.warning(cli.check.notInstalled(profile)))
  return loaded
}

/** `dsh plugin add` lists a plugin among the profile's bundles, and dsh loads no other. */
function isInstalledIn(dshHome: string, profile: string): boolean {
  const file = join(dshHome, 'profiles', profile, 'package.json')
  return existsSync(file) && JSON.parse(readFileSync(file, 'utf8').trim()).dsh?.profile?.bundles?.includes(HANDLER_ID)
}
