import type { Command } from 'commander'
import { describeSuggestions } from '../../audit/describe-suggestions.ts'
import { suggest } from '../../audit/suggest.ts'
import type { Messages } from '../../messages/index.ts'
import { jsonLines } from '../../printable.ts'
import { loadConfig, withConfigOptions, type ConfigOptions } from './config-options.ts'
import { searchFor, sinceOption, workspaceOption, type ReportOptions } from './options.ts'
import { print, printLines } from './terminal.ts'

export function defineSuggest(command: Command, messages: Messages): Command {
  const text = messages.audit
  const { help } = text.cli
  command
    .description(help.suggest.about)
    .addOption(sinceOption(text, help.suggest.since))
    .addOption(workspaceOption(text))
  return withConfigOptions(command, text)
    .option('--json', help.jsonLines)
    .action(async (options: ReportOptions & ConfigOptions) => {
      const found = await suggest(searchFor(options, text), loadConfig(options, messages).settings, text)
      const rows = [
        ...found.rules.map(rule => ({ kind: 'allow', ...rule })),
        ...found.unused.map(grant => ({ kind: 'unused', ...grant })),
      ]
      if (options.json) await print(jsonLines(rows))
      else await printLines(describeSuggestions(found, 'dsh-grant-ledger grants revoke', text))
    })
}
