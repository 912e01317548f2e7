import { isSubagent } from '../../host/sessions.ts'
import { localPlace } from '../../rules/index.ts'
import { describeGrounds } from '../../audit/check.ts'
import { jsonLines, printable } from '../../printable.ts'
import { callOf, clockOf } from '../../audit/render.ts'
import { replay, type Replayed } from '../../audit/replay/replay.ts'
import { table } from '../../audit/table.ts'
import { MESSAGES } from '../../messages/index.ts'
import { plural } from '../../messages/en/audit.ts'
import type { LoadedConfig } from '../../store/config-file.ts'
import { findSession } from './find-session.ts'
import { print, printLines, screen, warn } from './terminal.ts'

export async function whatIf(
  wanted: string,
  { settings, source }: LoadedConfig,
  { json }: { json?: boolean },
): Promise<void> {
  const session = await findSession(wanted)
  const { id, cwd = '.', parentSession } = session.log.header
  if (isSubagent(session.log)) throw new Error(`${id} is a subagent; replay its parent, ${parentSession}`)
  const replayed = await replay(session, settings, localPlace(cwd))
  if (json) await print(jsonLines([replayed]))
  else await printLines([printable(id), printable(`Config: ${source}`), '', ...report(replayed)])
  for (const problem of replayed.problems) warn(`warning: ${problem}`)
}

function report({ calls, differences, skipped, cards }: Replayed): string[] {
  const rows = [
    ...differences.map(call => ({ ...call, why: describeGrounds(call, MESSAGES.en) })),
    ...skipped.map(call => ({ ...call, would: '?', why: `not replayed: ${call.problem}` })),
  ].toSorted((left, right) => left.time - right.time)
  const cells = rows.map(row => [clockOf(row.time), String(row.turn), row.was, row.would, callOf(row), row.why])
  const unreplayed = skipped.length > 0 ? `, and ${skipped.length} could not be replayed` : ''
  return [
    ...(rows.length > 0 ? [...table([['TIME', 'TURN', 'WAS', 'WOULD', 'CALL', 'WHY'], ...cells], screen()), ''] : []),
    `${differences.length} of ${plural(calls, 'call')} would get another verdict${unreplayed}.`,
    `There would be ${plural(cards.would, 'card')}; the session had ${cards.was}.`,
  ]
}
