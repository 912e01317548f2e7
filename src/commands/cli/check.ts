import { Option, type Command } from 'commander'
import { localPlace } from '../../rules/index.ts'
import { builtInTool, canonicalToolName } from '../../analysis/tools.ts'
import type { Call } from '../../analysis/types.ts'
import { checkIn, describeCheck, SHELL } from '../../audit/check.ts'
import { jsonLines, printable } from '../../printable.ts'
import { MESSAGES } from '../../messages/index.ts'
import type { LoadedConfig } from '../../store/config-file.ts'
import { print, printLines } from './terminal.ts'
import { whatIf } from './what-if.ts'

interface CheckOptions {
  config?: string
  profile: string
  session?: string
  tool: string
  json?: boolean
}

const EXAMPLES = `
Examples:
  dsh-grant-ledger check "git push origin main"
  dsh-grant-ledger check --tool write src/index.ts --config strict.yml
  dsh-grant-ledger check --tool mcp__docs__publish '{"page": "home"}'
  dsh-grant-ledger check --session 3f2a --config strict.yml`

export function defineCheck(command: Command): Command {
  return command
    .description('say what the gate would do with a command, or with all the calls of a past session')
    .argument('[command...]', 'the command, in quotes; for another tool, its path or its arguments as JSON')
    .option('--config <file>', "the plugin's config, or a whole cordis.patch.yml (default: the profile's)")
    .addOption(new Option('--profile <name>', 'the profile whose config to use').default('web').conflicts('config'))
    .option(
      '--session <session>',
      'replay this session (an id, the start of one, or a file) and list what would differ',
    )
    .addOption(new Option('--tool <name>', 'the tool that is called').default(SHELL).conflicts('session'))
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (words: string[], options: CheckOptions) => {
      const operand = words.join(' ')
      if (options.session !== undefined && operand) throw new Error('give a command or --session, not both')
      const config = await loadConfig(options)
      if (options.session === undefined) await checkOne(callOf(options.tool, operand), config, options)
      else await whatIf(options.session, config, options)
    })
}

async function loadConfig({ config, profile }: CheckOptions): Promise<LoadedConfig> {
  // The YAML parser is of no use to `dump`.
  const { loadConfigFile, loadProfileConfig } = await import('../../store/config-file.ts')
  return config === undefined ? loadProfileConfig(localPlace('.').dshHome, profile) : loadConfigFile(config)
}

/** As the first call of a new session in the current directory, with that workspace's grants. */
async function checkOne(call: Call, { settings, source }: LoadedConfig, { json }: CheckOptions): Promise<void> {
  const checked = await checkIn(localPlace('.'), call, settings)
  if (json) await print(jsonLines([checked]))
  else await printLines([...describeCheck(checked, MESSAGES[settings.locale]), printable(`Config: ${source}`)])
}

function callOf(tool: string, operand: string): Call {
  const known = builtInTool(canonicalToolName(tool))
  if (known?.kind === 'shell' || known?.kind === 'file') {
    if (operand.trim() === '')
      throw new Error('give a command to check, as in check "git push", or a --session to replay')
    return { tool, arguments: { [known.kind === 'file' ? known.path : 'command']: operand } }
  }
  try {
    return { tool, arguments: JSON.parse(operand || '{}') }
  } catch {
    throw new Error(`the arguments of ${tool} must be JSON, such as '{"name": "value"}'`)
  }
}
