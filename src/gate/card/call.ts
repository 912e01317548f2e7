import { readFileSync, statSync } from 'node:fs'
import type { Analysis } from '../../analysis/analyze.ts'
import { below } from '../../analysis/paths.ts'
import { maskSecrets } from '../../analysis/secrets.ts'
import type { Request } from '../../ledger/call.ts'
import { filesOf } from '../../ledger/records.ts'
import type { Messages } from '../../messages/index.ts'
import { diffLines } from './diff.ts'
import { codeBlock, codeSpan } from './markdown.ts'

type Words = Messages['card']

const LONGEST_SPAN = 200
const MOST_DIFF_LINES = 40
/** A script is shown whole, unless nobody could read it. */
const MOST_CODE_LINES = 400
/** More may not all be in view on a phone. */
const FEW_LINES = 4
const LONGEST_CODE = 40_000
const MOST_FILES = 10
const LARGEST_COMPARED = 1_000_000
/** The arguments that a card says in its own words, or that don't bear on the answer. */
const SAID = /^(description|timeout(Ms|_ms)?|workdir|sandbox_permissions|justification)$/

/** What the call would do, as Markdown paragraphs. */
export function describeCall(request: Request, words: Words): string[] {
  const { analysis, agent, label } = request
  const [lead = '', ...rest] = bodyOf(request, words)
  const asker = agent && words.askedBy(codeSpan(label ?? agent))
  const paragraphs = asker && !lead.startsWith('```') ? [`${asker} ${lead}`] : [asker, lead]
  return [...paragraphs, ...rest, folderOf(analysis, words)].filter(text => text !== undefined)
}

/** The real files that a command changes, which a link, a glob or a `cd` may set apart from its words. */
export function describeTargets({ analysis }: Request, words: Words): string | undefined {
  const { targets, hasUnknownTargets, source } = analysis
  if (targets.length === 0 || source === undefined) return undefined
  const shown = filesOf(analysis).slice(0, MOST_FILES).map(codeSpan)
  return words.changes(shown, targets.length - shown.length, hasUnknownTargets)
}

function bodyOf({ analysis, risks }: Request, words: Words): string[] {
  const { kind, toolName, source, shell, arguments: given } = analysis
  const text = (...names: string[]): string | undefined =>
    names.map(name => given[name]).find(value => typeof value === 'string')
  const isSecret = risks.some(risk => risk.kind === 'secrets')
  const diff = (before: string, after: string): string[] =>
    isSecret ? [] : block(diffLines(before, after), MOST_DIFF_LINES, 'diff', words)

  if (kind === 'shell' && source !== undefined) {
    const command = source.trim()
    const lines = command.split('\n')
    const shown = isShort(command)
      ? [`**${codeSpan(maskSecrets(command))}**`]
      : block(lines, MOST_CODE_LINES, shell === 'pwsh' ? 'powershell' : 'bash', words)
    return [
      ...(lines.length > FEW_LINES ? [words.script(lines.length)] : []),
      ...shown,
      ...listed(given, words, 'command'),
    ]
  }
  if (kind === 'patch')
    return [
      words.patches(filesOf(analysis).map(codeSpan)),
      ...(isSecret ? [] : block((text('input') ?? '').split('\n'), MOST_DIFF_LINES, 'diff', words)),
    ]
  const [target] = analysis.targets
  if ((kind === 'file' || kind === 'editor') && target !== undefined) {
    const file = codeSpan(filesOf(analysis)[0]!)
    const content = text('content', 'file_text')
    if (content === undefined) {
      const edit = diff(text('old_string', 'old_str') ?? '', text('new_string', 'new_str') ?? '')
      return [given.replace_all ? words.editsEverywhere(file) : words.edits(file), ...edit]
    }
    if (analysis.creates.length > 0) return [words.creates(file), ...diff('', content)]
    return [words.replaces(file), ...diff(contentOf(target), content)]
  }
  const [first, ...others] = listed(given, words)
  return [first === undefined ? codeSpan(toolName) : `${codeSpan(toolName)} ${first}`, ...others]
}

/** A call's arguments: the short ones on one line, then a block for each long one. */
function listed(given: Analysis['arguments'], words: Words, shown?: string): string[] {
  const fields = Object.entries(given)
    // Only of dsh's own tools is it known what those names mean.
    .filter(([name]) => shown === undefined || (name !== shown && !SAID.test(name)))
    .map(([name, given]) => [name, typeof given === 'string' ? given : JSON.stringify(given, undefined, 2)] as const)
  const { short = [], long = [] } = Object.groupBy(fields, ([, text]) => (isShort(text) ? 'short' : 'long'))
  // A secret is known by its name too, so the two are masked together.
  const line = short.map(([name, text]) => codeSpan(maskSecrets(`${name}: ${text}`))).join(' ')
  return [
    line,
    ...long.flatMap(([name, text]) => [`${codeSpan(name)}:`, ...block(text.split('\n'), MOST_CODE_LINES, '', words)]),
  ].filter(Boolean)
}

function isShort(text: string): boolean {
  return text.length <= LONGEST_SPAN && !text.includes('\n')
}

function block(lines: string[], most: number, language: string, words: Words): string[] {
  const kept = lines.slice(0, most).join('\n')
  const shown = maskSecrets(kept.slice(0, LONGEST_CODE))
  const leftOut =
    kept.length > LONGEST_CODE
      ? words.moreCharacters(lines.join('\n').length - LONGEST_CODE)
      : lines.length > most && words.moreLines(lines.length - most)
  if (lines.length === 0) return []
  return [
    lines.length === 1 && isShort(shown) ? codeSpan(shown) : codeBlock(shown, language),
    ...(leftOut ? [leftOut] : []),
  ]
}

function folderOf({ start, place, source }: Analysis, words: Words): string | undefined {
  if (source === undefined) return undefined
  if (!start.known) return words.unknownFolder
  const folder = below(place.workspace, start.path, place) ?? start.path
  return folder ? words.inFolder(codeSpan(folder)) : undefined
}

function contentOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false })
  return stats?.isFile() && stats.size <= LARGEST_COMPARED ? readFileSync(file, 'utf8') : ''
}
