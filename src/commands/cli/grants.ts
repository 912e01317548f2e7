import type { Command } from 'commander'
import { localPlace } from '../../analysis/place.ts'
import { journalsIn, listGrants, type ListedGrant } from '../../audit/grants.ts'
import { dayOf, termsOf, timeOf } from '../../audit/render.ts'
import { table } from '../../audit/table.ts'
import { revokeEntry } from '../../ledger/records.ts'
import type { Text } from '../../messages/en/audit.ts'
import { jsonLines, printable } from '../../printable.ts'
import { searchFor, workspaceOption, type ReportOptions } from './options.ts'
import { print, printLines, screen } from './terminal.ts'

export function defineGrants(command: Command, text: Text): Command {
  const { help } = text.cli
  command
    .command('revoke')
    .description(help.grants.revoke)
    .argument('<id...>', help.grants.ids)
    .option('--json', help.jsonLines)
    .action((ids: string[], _options, self: Command) => revoke(ids, self.optsWithGlobals(), text))
  return command
    .description(help.grants.about)
    .addOption(workspaceOption(text))
    .option('--json', help.jsonLines)
    .action(async (options: ReportOptions) => {
      const grants = await listGrants(searchFor(options, text), text)
      if (options.json) await print(jsonLines(grants))
      else await printLines(linesFor(grants, text))
    })
}

function linesFor(grants: ListedGrant[], text: Text): string[] {
  const words = text.cli.grants
  if (grants.length === 0) return [words.none]
  const cellsOf = (grant: ListedGrant): string[] => [
    grant.id,
    dayOf(grant.time),
    String(grant.uses),
    grant.lastUsed ? timeOf(grant.lastUsed) : words.never,
    `${grant.rule} ${grant.folder ? words.from(grant.folder) : ''}${termsOf(grant, text)}`.trimEnd(),
  ]
  const byWorkspace = Map.groupBy(grants, ({ workspace, journal }) => workspace ?? words.unknownWorkspace(journal))
  return [...byWorkspace]
    .flatMap(([workspace, own]) => ['', printable(workspace), ...table([words.columns, ...own.map(cellsOf)], screen())])
    .slice(1)
}

/** A running dsh looks at the journal for every call, so this holds there at once. */
async function revoke(operands: string[], { json }: ReportOptions, { cli }: Text): Promise<void> {
  const ids = new Set(
    operands.flatMap(operand => (operand.includes('(') ? operand : operand.split(/[\s,]+/).filter(Boolean))),
  )
  const found = journalsIn(localPlace('.').dshHome).flatMap(journal =>
    journal.grants().held.flatMap(grant => (ids.has(grant.id) ? { journal, grant } : [])),
  )
  const unknown = [...ids].find(id => !found.some(({ grant }) => grant.id === id))
  if (unknown !== undefined || ids.size === 0) throw new Error(cli.grants.noSuchGrant(unknown ?? '""'))

  const time = Date.now()
  for (const { journal, grant } of found) journal.append([revokeEntry(grant, time)])
  const rows = found.map(({ journal, grant: { id, pattern: rule, scope } }) => {
    return { kind: 'revoke', time, workspace: journal.folder, id, rule, scope }
  })
  if (json) await print(jsonLines(rows))
  else await printLines(rows.map(({ id, rule }) => printable(cli.grants.revoked(id, rule))))
}
