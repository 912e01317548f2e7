import { Option, type Command } from 'commander'
import type { SessionLog } from '../../store/log-file.ts'
import { isSubagent } from '../../host/sessions.ts'
import { canonicalToolName } from '../../analysis/tools.ts'
import { matchesWildcard } from '../../analysis/wildcard.ts'
import { jsonLines, printable } from '../../printable.ts'
import { dayOf, describeProblem, renderRows } from '../../audit/render.ts'
import { VERDICT_FILTERS, type Row } from '../../audit/row.ts'
import { RowReader } from '../../audit/rows.ts'
import { en, plural } from '../../messages/en/audit.ts'
import { findSession } from './find-session.ts'
import { print, printLines, screen, warn } from './terminal.ts'

interface DumpOptions {
  json?: boolean
  verdict?: keyof typeof VERDICT_FILTERS
  tool?: string
}

export function defineDump(command: Command): Command {
  return command
    .description("print a session's decisions, grants and budget, in log order")
    .argument(
      '[session]',
      "a session's id or the start of it, a log file, or an export ZIP (default: the newest session)",
    )
    .option('--json', 'print one JSON object per line')
    .addOption(new Option('--verdict <verdict>', 'only decisions with this verdict').choices(['allow', 'deny', 'ask']))
    .option('--tool <name>', 'only calls of this tool; * matches anything, as in "mcp__*"')
    .action(dump)
}

async function dump(wanted: string | undefined, options: DumpOptions): Promise<void> {
  const { log } = await findSession(wanted)
  const problems: string[] = []
  const kept: Row[] = []
  for await (const batch of readRows(log, problems)) {
    const rows = batch.filter(row => isWanted(row, options))
    if (options.json) await print(jsonLines(rows))
    else for (const row of rows) kept.push(row)
  }
  if (!options.json) await printLines(page(log, kept))
  if (isSubagent(log))
    problems.push(`this is a subagent; its decisions are in its parent's log, ${log.header.parentSession}`)
  for (const problem of problems) warn(`warning: ${problem}`)
}

async function* readRows(log: SessionLog, problems: string[]): AsyncGenerator<Row[]> {
  const reader = new RowReader(log.header)
  for await (const events of log.read(problem => problems.push(problem))) {
    for (const event of events) reader.read(event)
    yield reader.takeFinal()
  }
  reader.finish()
  yield reader.rows
  for (const problem of reader.problems) problems.push(describeProblem(problem, en))
}

function isWanted(row: Row, { verdict, tool }: DumpOptions): boolean {
  if (verdict !== undefined && (row.kind !== 'decision' || !VERDICT_FILTERS[verdict](row))) return false
  return tool === undefined || ('tool' in row && matchesWildcard(canonicalToolName(tool), canonicalToolName(row.tool)))
}

function page({ header }: SessionLog, rows: Row[]): string[] {
  const title = [printable(header.id), printable(`${dayOf(rows[0]?.time ?? header.createdAt)}  ${header.cwd ?? ''}`)]
  const lines = rows.length > 0 ? [...renderRows(rows, en, screen()), '', en.legend] : []
  return [...title, '', ...lines, ...totals(rows)]
}

function totals(rows: Row[]): string[] {
  const { decision: calls = [], grant = [], revoke = [], approval = [] } = Object.groupBy(rows, row => row.kind)
  const { allow = [], deny = [], ask = [] } = Object.groupBy(calls, row => (row.kind === 'decision' ? row.verdict : ''))
  const counted = rows.filter(row => row.kind === 'decision' && row.counted)
  return [
    `${plural(calls.length, 'call')}: ${allow.length} allowed, ${deny.length} denied, ${ask.length} handed to dsh`,
    `${counted.length} counted, ${plural(grant.length, 'grant')}, ${plural(revoke.length, 'revoke')}, ` +
      plural(approval.length, 'dsh approval'),
  ]
}
