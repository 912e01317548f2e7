import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Question, Request } from '../ledger/call.ts'
import type { Mode } from '../ledger/entry.ts'
import { filesOf } from '../ledger/records.ts'
import type { Ledger } from '../store/ledger.ts'
import type { Store } from '../store/store.ts'
import { codeBlock, codeSpan } from './markdown.ts'
import type { Text } from '../messages/en/gate.ts'

export interface Asking {
  store: Store
  ledger: Ledger
  exec: ToolExecution
  agent: Agent
  request: Request
  question: Question
  channel?: Mode['channel']
}

/** The arguments that say what a call is, and so come first. */
const LEADING = ['command', 'file_path', 'path']
const LONGEST_SPAN = 200
const MOST_TARGETS = 20

/**
 * The whole call as Markdown, with `remark` as its second line. dsh leaves a card about four lines above its options,
 * so what fits on a line goes in one tight list, and longer values follow as blocks.
 */
export function viewOf(call: Asking, text: Text, remark = ''): string {
  const { name, arguments: args } = call.exec
  const fields = (
    typeof args === 'object' && args !== null ? Object.entries(args) : [['arguments', args] as const]
  ).map(([key, value]) => ({ key, value: typeof value === 'string' ? value : JSON.stringify(value, undefined, 2) }))
  const short = fields.filter(({ value }) => value.length <= LONGEST_SPAN && !value.includes('\n'))
  const leading = short.filter(({ key }) => LEADING.includes(key))
  const others = short.filter(field => !leading.includes(field))

  const lines = [
    [askerOf(call, text, codeSpan), codeSpan(name), ...leading.map(({ value }) => codeSpan(value))]
      .filter(Boolean)
      .join(' '),
    remark,
    [...others.map(({ key, value }) => `${codeSpan(key)}: ${codeSpan(value)}`), ...changesOf(call, text)].join(' · '),
  ]
  const blocks = fields
    .filter(field => !short.includes(field))
    .map(({ key, value }) => `- ${codeSpan(key)}:\n\n${codeBlock(value)}`)
  return [...lines.filter(Boolean).map(line => `- ${line}`), ...blocks].join('\n')
}

/** Who asks, if it is a subagent. */
export function askerOf(
  { request: { agent, label } }: Asking,
  text: Text,
  quote: (text: string) => string,
): string | undefined {
  return agent && text.askedBy(quote(label ?? agent))
}

/** The real targets, which a link or a `cd` may set apart from the paths in the call. */
function changesOf({ request }: Asking, text: Text): string[] {
  const targets = filesOf(request)
  const shown = [...targets.slice(0, MOST_TARGETS).map(codeSpan), ...(targets.length > MOST_TARGETS ? ['…'] : [])]
  return shown.length > 0 ? [`${text.permission.changes} ${shown.join(', ')}`] : []
}
