import type { Command } from 'commander'
import { RISK_KINDS, type RiskKind } from '../../analysis/risk/risk.ts'
import { canonicalToolName } from '../../analysis/tools.ts'
import { matchesWildcard } from '../../analysis/wildcard.ts'
import { VERDICT_FILTERS, type Row } from '../../audit/row.ts'
import { readRows } from '../../audit/stored-rows.ts'
import { Totals } from '../../audit/totals.ts'
import type { When } from '../../audit/unseen.ts'
import { isSubagent } from '../../host/sessions.ts'
import type { Text } from '../../messages/en/audit.ts'
import type { Report } from '../../store/log-file.ts'
import { eachSession } from '../../store/log-search.ts'
import type { FoundSession } from '../../store/log-store.ts'
import { jsonOutput, TableOutput, type Output } from './dump-output.ts'
import { findSession } from './find-session.ts'
import { choiceOption, searchFor, sinceOption, workspaceOption, type ReportOptions } from './options.ts'
import { Failure } from './run.ts'
import { warn } from './terminal.ts'

interface DumpOptions extends ReportOptions {
  all?: boolean
  turn?: number
  verdict?: keyof typeof VERDICT_FILTERS
  tool?: string
  /** True for any. */
  risk?: RiskKind | true
  failOn?: 'deny'
}

export function defineDump(command: Command, text: Text): Command {
  const { help, badValue, aTurn } = text.cli
  const turnIn = (value: string): number => {
    if (!/^\d+$/.test(value)) throw new Error(badValue('--turn', value, aTurn))
    return Number(value)
  }
  return command
    .description(help.dump.about)
    .argument('[session]', help.dump.session)
    .option('--all', help.dump.all)
    .addOption(sinceOption(text))
    .addOption(workspaceOption(text))
    .option('--turn <number>', help.dump.turn, turnIn)
    .addOption(choiceOption('--verdict <verdict>', help.dump.verdict, Object.keys(VERDICT_FILTERS), text))
    .option('--tool <name>', help.dump.tool)
    .addOption(choiceOption('--risk [kind]', help.dump.risk, RISK_KINDS, text))
    .addOption(choiceOption('--fail-on <verdict>', help.dump.failOn, ['deny'], text))
    .option('--json', help.jsonLines)
    .action((wanted: string | undefined, options: DumpOptions) => dump(wanted, options, text))
}

async function dump(wanted: string | undefined, options: DumpOptions, text: Text): Promise<void> {
  const { cli } = text
  const isMany = options.all || options.workspace !== undefined || (options.since !== undefined && !wanted)
  if (isMany && wanted !== undefined) throw new Error(cli.sessionOrAll)
  const output = options.json ? jsonOutput : new TableOutput(text)
  const totals = new Totals()
  const found = { sessions: 0, rows: 0, unseen: 0 }
  const isInPeriod = ({ time, turn }: When): boolean => time >= (options.since ?? 0) && turn === (options.turn ?? turn)
  const write = options.failOn ? outlastingReader(output) : output

  async function dumpSession({ log }: FoundSession, report: Report): Promise<void> {
    const ending = await readRows(log, { text, report, ownOnly: isMany }, all => {
      const rows = all.filter(isInPeriod)
      found.rows += rows.length
      totals.add(rows)
      return write.add(
        rows.filter(row => isWanted(row, options)),
        log.header,
      )
    })
    const unseen = ending.unseen.filter(isInPeriod).length
    if (unseen > 0) report(cli.unseen(unseen))
    found.sessions++
    found.unseen += unseen
  }

  if (isMany) {
    await eachSession(searchFor(options, text), dumpSession)
    await write.end()
  } else {
    const session = await findSession(wanted, cli)
    const report: Report = problem => warn(cli.warning(problem))
    await dumpSession(session, report)
    await write.end(session.log.header)
    const pointer = isSubagent(session.log) && cli.isSubagent(session.log.header.parentSession ?? '')
    if (pointer && options.failOn) throw new Error(pointer)
    if (pointer) report(pointer)
  }

  if (!options.failOn) return
  const lacksTurn = options.turn !== undefined && found.rows + found.unseen === 0
  if (found.sessions === 0 || lacksTurn) throw new Error(cli.nothingToAudit)
  if (totals.denied > 0 || found.unseen > 0) throw new Failure(cli.failed(totals.denied, found.unseen))
}

/** A pipe that closes early, as `head` does, must not turn a failing audit into a passing one. */
function outlastingReader(output: Output): Output {
  const unlessClosed = (error: NodeJS.ErrnoException): void => {
    if (error.code !== 'EPIPE') throw error
  }
  return {
    add: (rows, header) => output.add(rows, header).catch(unlessClosed),
    end: header => output.end(header).catch(unlessClosed),
  }
}

function isWanted(row: Row, { verdict, tool, risk }: DumpOptions): boolean {
  const call = row.kind === 'decision' ? row : undefined
  if (verdict && !(call && VERDICT_FILTERS[verdict](call))) return false
  if (risk && !call?.stakes?.some(({ kind }) => risk === true || kind === risk)) return false
  return tool === undefined || ('tool' in row && matchesWildcard(canonicalToolName(tool), canonicalToolName(row.tool)))
}
