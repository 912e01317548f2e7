import { check, describeCheck, SHELL } from '../../audit/check.ts'
import { historyOf } from '../../audit/history.ts'
import { printable } from '../../printable.ts'
import { describeProblem, renderRows } from '../../audit/render.ts'
import { requestFor } from '../../gate/request.ts'
import { allow } from './allow.ts'
import { unquoted, type GrantsContext } from './context.ts'
import { status } from './status.ts'

type Subcommand = (context: GrantsContext, operand: string) => string[] | Promise<string[]>

const DEFAULT_LOG_ROWS = 20
/** The answer is itself stored in the log. */
const MOST_LOG_ROWS = 500
/** About what the web UI shows without wrapping. */
const LOG_WIDTH = 96

/** Each grammar captures its subcommand's operand. */
const SUBCOMMANDS: [grammar: RegExp, run: Subcommand][] = [
  [/^(?:status|list)?$/i, status],
  [/^(?:help|--help|-h)$/i, ({ text }) => [text.usage]],
  [/^allow\s+--workspace\s+([^\s-].*)$/is, (context, rule) => allow(context, rule, 'workspace')],
  [/^allow\s+([^\s-].*)\s--workspace$/is, (context, rule) => allow(context, rule, 'workspace')],
  [/^allow\s+([^\s-].*)(?<!\)\s+-\S+)$/is, (context, rule) => allow(context, rule, 'session')],
  [/^revoke\s+(.+)$/is, revoke],
  [/^log(?:\s+([1-9]\d*))?$/i, log],
  [/^check\s+(.+)$/is, checkCommand],
]

/** Returns the lines to show, or throws the error to show. */
export async function runSubcommand(input: string, context: GrantsContext): Promise<string[]> {
  for (const [grammar, run] of SUBCOMMANDS) {
    const match = grammar.exec(input)
    if (match) return run(context, match[1] ?? '')
  }
  const { text } = context
  throw new Error(`${text.notUnderstood(printable(input))}\n${text.usage}`)
}

async function revoke({ ledger, text }: GrantsContext, operand: string): Promise<string[]> {
  const held = ledger.held()
  const named = held.filter(grant => operand === 'all' || grant.pattern === unquoted(operand))
  const ids = named.length > 0 || operand === 'all' ? named.map(grant => grant.id) : operand.split(/[\s,]+/)
  const unknown = ids.find(id => !held.some(grant => grant.id === id))
  if (unknown !== undefined) throw new Error(`${text.noSuchGrant(printable(unknown))}\n${text.usage}`)
  const grants = held.filter(grant => ids.includes(grant.id))
  ledger.revoke(grants)
  await ledger.flush()
  return [printable(text.revoked(grants.map(({ id, pattern }) => `${id} ${pattern}`)))]
}

function log({ ledger, text, messages: { audit } }: GrantsContext, count: string): string[] {
  const { reader, rows: all } = historyOf(ledger.root.session)
  const rows = all.slice(-Math.min(Number(count) || DEFAULT_LOG_ROWS, MOST_LOG_ROWS))
  const problems = reader.problems.slice(-DEFAULT_LOG_ROWS)
  return [
    text.latest(rows.length, all.length, audit.legend),
    ...(rows.length > 0 ? renderRows(rows, audit, { width: LOG_WIDTH }) : []),
    ...problems.map(problem => printable(describeProblem(problem, audit))),
  ]
}

async function checkCommand({ store, agent, ledger, messages }: GrantsContext, operand: string): Promise<string[]> {
  const request = await requestFor(store, agent, { callId: '', name: SHELL, arguments: { command: unquoted(operand) } })
  return describeCheck(check(request, ledger.situation()), messages)
}
