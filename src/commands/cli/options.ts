import { existsSync } from 'node:fs'
import { Option } from 'commander'
import { localPlace } from '../../analysis/place.ts'
import type { Text } from '../../messages/en/audit.ts'
import type { Search } from '../../store/log-search.ts'
import { durationIn } from '../duration.ts'
import { showProgress, warn } from './terminal.ts'

/** The options of a report on many sessions. */
export interface ReportOptions {
  since?: number
  workspace?: string
  json?: boolean
}

/** A date, with or without a time: `2026-10-01`, `2026-10-01 14:30`. */
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/

export function sinceOption({ cli }: Text, description = cli.help.since): Option {
  return new Option('--since <when>', description).argParser(value => {
    const time = timeIn(value.trim())
    if (Number.isNaN(time)) throw new Error(cli.badValue('--since', value, cli.aTime))
    return time
  })
}

export function workspaceOption({ cli }: Text): Option {
  return new Option('--workspace <folder>', cli.help.workspace)
}

export function choiceOption(flags: string, description: string, choices: readonly string[], { cli }: Text): Option {
  const option = new Option(flags, `${description}: ${choices.join(', ')}`)
  return option.argParser(value => {
    if (!choices.includes(value)) throw new Error(cli.badValue(option.long!, value, cli.oneOf(choices)))
    return value
  })
}

export function searchFor({ since, workspace }: ReportOptions, { cli }: Text): Search {
  const { dshHome } = localPlace('.')
  if (!existsSync(dshHome)) warn(cli.warning(cli.noSessions(dshHome)))
  if (workspace !== undefined && !existsSync(workspace)) warn(cli.warning(cli.noWorkspace(workspace)))
  return {
    dshHome,
    since,
    workspace,
    text: cli.log,
    warn: problem => warn(cli.warning(problem)),
    progress: (done, total) => showProgress(cli.progress(done, total)),
  }
}

/** A date is local. */
function timeIn(value: string): number {
  const [, day, clock = '00:00'] = DATE.exec(value) ?? []
  if (!day) return Date.now() - durationIn(value)
  // JavaScript reads 30 February as a day in March.
  return new Date(day).toJSON()?.startsWith(day) ? Date.parse(`${day}T${clock}`) : NaN
}
