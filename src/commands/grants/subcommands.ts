import { closest, distance } from 'fastest-levenshtein'
import { builtInTool, canonicalToolName } from '../../analysis/tools.ts'
import { callOf, check, describeCheck, SHELL } from '../../audit/check.ts'
import { historyOf } from '../../audit/history.ts'
import { describeProblem, renderRows } from '../../audit/render.ts'
import { requestFor } from '../../gate/request.ts'
import { printable } from '../../printable.ts'
import { remember } from './allow.ts'
import { unquoted, type GrantsContext } from './context.ts'
import { status } from './status.ts'
import { suggestHere } from './suggest.ts'
import { knownTools } from './tools.ts'
import { trust, untrust } from './trust.ts'

interface Subcommand {
  /** What may follow its name. By default, nothing. */
  operand?: RegExp
  run(context: GrantsContext, operand: string): string[] | Promise<string[]>
}

const DEFAULT_LOG_ROWS = 20
/** The answer is itself stored in the log. */
const MOST_LOG_ROWS = 500
/** About what the web UI shows without wrapping. */
const LOG_WIDTH = 96

const SUBCOMMANDS = new Map<string, Subcommand>([
  ['status', { run: status }],
  ['list', { run: status }],
  ['help', { run: ({ text }) => [text.usage] }],
  ['allow', { operand: /./, run: (context, operand) => remember(context, operand) }],
  ['deny', { operand: /./, run: (context, operand) => remember(context, operand, true) }],
  ['revoke', { operand: /./, run: revoke }],
  ['log', { operand: /^([1-9]\d*)?$/, run: log }],
  ['check', { operand: /./, run: checkCall }],
  ['suggest', { run: suggestHere }],
  ['trust', { run: trust }],
  ['untrust', { run: untrust }],
])

/** Returns the lines to show, or throws the error to show. */
export async function runSubcommand(input: string, context: GrantsContext): Promise<string[]> {
  const [word, operand] = firstWord(input)
  const name = /(^|\s)(--help|-h)$/.test(input) && word !== 'check' ? 'help' : word.toLowerCase() || 'status'
  const subcommand = SUBCOMMANDS.get(name)
  if (subcommand && (name === 'help' || (subcommand.operand ?? /^$/).test(operand)))
    return subcommand.run(context, operand)
  const { text } = context
  const nearest = closest(name, [...SUBCOMMANDS.keys()])
  const meant = !subcommand && distance(name, nearest) <= nearest.length / 2 ? nearest : undefined
  throw new Error(`${text.notUnderstood(printable(input), meant)}\n${text.usage}`)
}

function firstWord(text: string): [word: string, rest: string] {
  const [word = ''] = text.split(/\s/, 1)
  return [word, text.slice(word.length).trim()]
}

async function revoke({ ledger, text }: GrantsContext, operand: string): Promise<string[]> {
  const held = ledger.held()
  const given = unquoted(operand)
  const isAll = given.toLowerCase() === 'all'
  const ids = /^[\da-f]{8}([\s,]+[\da-f]{8})*$/i.test(given) ? given.toLowerCase().split(/[\s,]+/) : undefined
  const grants = held.filter(({ id, pattern }) => isAll || ids?.includes(id) || pattern === given)
  const unknown = ids ? ids.find(id => !grants.some(grant => grant.id === id)) : !isAll && grants.length === 0 && given
  if (unknown) throw new Error(`${text.noSuchGrant(printable(unknown))}\n${text.usage}`)
  ledger.revoke(grants)
  await ledger.flush()
  return [
    printable(text.revoked(grants.map(({ id, pattern, deny }) => `${id} ${deny ? text.theDenial(pattern) : pattern}`))),
  ]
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

/** `git push`, `read .env`, `write(a.txt)` or `mcp__docs__search {"query": "a"}`. */
async function checkCall(context: GrantsContext, operand: string): Promise<string[]> {
  const { store, agent, ledger, messages } = context
  const given = unquoted(operand)
  const [, word = '', rest = ''] = /^([\w-]+)\((.*)\)$/s.exec(given) ?? ['', ...firstWord(given)]
  const tool = canonicalToolName(word)
  const kind = builtInTool(tool)?.kind
  // `grep a b` and `bash a.sh` are commands, though a tool has the same name.
  const isTool =
    given[word.length] === '(' ||
    kind === 'file' ||
    tool.startsWith('mcp__') ||
    (knownTools(context).includes(tool) && /^(\{|https?:|$)/.test(rest))
  const call = isTool ? callOf(tool.startsWith('mcp__') ? word : tool, unquoted(rest)) : callOf(SHELL, given)
  const request = await requestFor(store, agent, { callId: '', name: call.tool, arguments: call.arguments })
  return describeCheck(check(request, ledger.situation()), messages)
}
