import { Option, type Command } from 'commander'
import { localPlace } from '../../analysis/place.ts'
import { callOf, checkIn, describeCheck, SHELL } from '../../audit/check.ts'
import type { Messages } from '../../messages/index.ts'
import { jsonLines, printable } from '../../printable.ts'
import { loadConfig, withConfigOptions, type ConfigOptions } from './config-options.ts'
import { print, printLines } from './terminal.ts'
import { whatIf } from './what-if.ts'

interface CheckOptions extends ConfigOptions {
  session?: string
  tool?: string
  json?: boolean
}

const EXAMPLES = `
  dsh-grant-ledger check "git push origin main"
  dsh-grant-ledger check --tool write src/index.ts --config strict.yml
  dsh-grant-ledger check --tool mcp__docs__publish '{"page": "home"}'
  dsh-grant-ledger check --session 3f2a --config strict.yml`

export function defineCheck(command: Command, messages: Messages): Command {
  const { help, check: text } = messages.audit.cli
  return withConfigOptions(command, messages.audit)
    .description(help.check.about)
    .argument('[command...]', help.check.command)
    .option('--session <session>', help.check.session)
    .addOption(new Option('--tool <name>', help.check.tool(SHELL)).conflicts('session'))
    .option('--json', help.json)
    .addHelpText('after', `\n${help.check.examples}${EXAMPLES}`)
    .exitOverride(error => {
      throw Object.assign(error, { hints: error.code === 'commander.unknownOption' ? [text.quote] : [] })
    })
    .action((words: string[], options: CheckOptions) => check(words.join(' '), options, messages))
}

async function check(operand: string, options: CheckOptions, messages: Messages): Promise<void> {
  const { session, tool = SHELL, json } = options
  const text = messages.audit.cli.check
  if (session !== undefined) {
    if (operand) throw new Error(text.commandOrSession)
    return whatIf(session, loadConfig(options, messages), messages, json)
  }
  if (!operand.trim() && tool === SHELL) throw new Error(text.noCommand)
  const call = callOf(tool, operand)
  const { settings, source } = loadConfig(options, messages)
  const checked = await checkIn(localPlace('.'), call, settings)
  if (json) await print(jsonLines([checked]))
  else await printLines([...describeCheck(checked, messages), printable(text.config(source))])
}
