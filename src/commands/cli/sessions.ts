import type { Command } from 'commander'
import { timeOf } from '../../audit/render.ts'
import { summarizeSessions, type SessionSummary } from '../../audit/sessions.ts'
import { table } from '../../audit/table.ts'
import type { Text } from '../../messages/en/audit.ts'
import { jsonLines } from '../../printable.ts'
import { searchFor, sinceOption, workspaceOption, type ReportOptions } from './options.ts'
import { print, printLines, screen } from './terminal.ts'

export function defineSessions(command: Command, text: Text): Command {
  const { help } = text.cli
  return command
    .description(help.sessions.about)
    .addOption(sinceOption(text, help.sessions.since))
    .addOption(workspaceOption(text))
    .option('--json', help.jsonLines)
    .action(async (options: ReportOptions) => {
      const sessions = await summarizeSessions(searchFor(options, text), text)
      if (options.json) await print(jsonLines(sessions))
      else await printLines(linesFor(sessions, text))
    })
}

function linesFor(sessions: SessionSummary[], { cli: { sessions: words } }: Text): string[] {
  if (sessions.length === 0) return [words.none]
  const cells = sessions.map(({ session, time, calls, cards, denials, unseen, gate, workspace = '' }) => [
    session,
    timeOf(time),
    ...[calls, cards, denials].map(String),
    gate === null ? '' : gate ? words.gated : unseen === calls ? words.ungated : words.missed(unseen),
    workspace,
  ])
  return table([words.columns, ...cells], screen())
}
