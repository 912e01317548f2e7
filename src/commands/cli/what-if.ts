import { localPlace } from '../../analysis/place.ts'
import { describeGrounds } from '../../audit/check.ts'
import { callOf, clockOf } from '../../audit/render.ts'
import { replay, type Replayed } from '../../audit/replay/replay.ts'
import { table } from '../../audit/table.ts'
import { isSubagent } from '../../host/sessions.ts'
import type { Messages } from '../../messages/index.ts'
import { jsonLines, printable } from '../../printable.ts'
import type { LoadedConfig } from '../../store/config-file.ts'
import { findSession } from './find-session.ts'
import { print, printLines, screen, warn } from './terminal.ts'

export async function whatIf(wanted: string, config: LoadedConfig, messages: Messages, json?: boolean): Promise<void> {
  const { cli } = messages.audit
  const session = await findSession(wanted, cli)
  const { id, cwd = '.', parentSession = '' } = session.log.header
  if (isSubagent(session.log)) throw new Error(cli.check.isSubagent(id, parentSession))
  const replayed = await replay(session, config.settings, localPlace(cwd))
  if (json) await print(jsonLines([replayed]))
  else await printLines([printable(id), printable(cli.check.config(config.source)), '', ...report(replayed, messages)])
  for (const problem of replayed.problems) warn(cli.warning(problem))
}

function report({ calls, differences, skipped, cards }: Replayed, messages: Messages): string[] {
  const { word, cli } = messages.audit
  const rows = [
    ...differences.map(call => ({ ...call, why: describeGrounds(call, messages) })),
    ...skipped.map(call => ({ ...call, would: '?', why: cli.check.notReplayed(call.problem) })),
  ].toSorted((left, right) => left.time - right.time)
  const cells = rows.map(row => [
    clockOf(row.time),
    String(row.turn),
    word(row.was),
    word(row.would),
    callOf(row),
    row.why,
  ])
  return [
    ...(rows.length > 0 ? [...table([cli.check.columns, ...cells], screen()), ''] : []),
    cli.check.differ(differences.length, calls, skipped.length),
    cli.check.cards(cards.would, cards.was),
  ]
}
