import { createHash } from 'node:crypto'
import type { Analysis } from '../analysis/facts.ts'
import type { CommandPart, Directory } from '../analysis/parts.ts'
import { below } from '../analysis/paths.ts'
import { spellAssignment, steersProgram } from '../analysis/shell/environment.ts'
import type { Word } from '../analysis/shell/steps.ts'
import { FILE_TOOLS } from '../analysis/tools.ts'
import type { Place } from '../analysis/types.ts'
import { quote } from './command-pattern.ts'
import { startsOf } from './folders.ts'
import { plainArgument } from './outline.ts'
import type { Rule } from './rule.ts'
import type { RuleSet } from './sets.ts'

const MAX_READABLE_LENGTH = 300

/** A text that pins down a call or a command, and the folder in which it does, if that matters. */
export interface Pinned {
  text: string
  directory?: Directory
}

/** None when a shell's directory is unknown. */
export function callTexts({ source, start, kind, arguments: given }: Analysis): Pinned[] {
  if (source === undefined)
    return [{ text: JSON.stringify(given), directory: FILE_TOOLS.has(kind) ? start : undefined }]
  if (kind !== 'shell') return [{ text: source }]
  return start.known ? [{ text: source.trim(), directory: start }] : []
}

/** The plainest first. None when what the command does depends on the rest of the call. */
export function commandTexts(part: CommandPart): Pinned[] {
  const { invocation, step, directory, environment, files } = part.feeder ?? part
  if (!directory.known || directory.others?.length || step.input || part.remote) return []
  const variables = environment.filter(steersProgram)
  if ([...variables.map(({ value }) => value), ...invocation.words].some(word => word.kind === 'dynamic')) return []
  const prefix = variables.map(variable => `${quote(spellAssignment(variable))} `).join('')
  if (step.pipeline !== undefined) {
    const standsAlone = step.pipeline.length <= MAX_READABLE_LENGTH && !/[$`]|<<|\b(cd|pushd)\b/.test(step.pipeline)
    return standsAlone && !part.inline ? [{ text: prefix + step.pipeline, directory }] : []
  }
  // To `rm`, `./dist/` is `dist`, unless that is a link.
  const removed = new Set(
    files
      .filter(({ access, locations }) => access === 'remove' && locations.every(({ path, real }) => path === real))
      .map(file => file.word),
  )
  const words = invocation.words.slice(1)
  const plain = words.map(word =>
    removed.has(word) && invocation.program.files === 'remove' && !/^\.\/-|\*\/$/.test(word.value)
      ? { ...word, value: plainArgument(word.value) }
      : word,
  )
  return [plain, words].map(each => ({
    text: prefix + [quote(invocation.identity.name), ...each.map(spell)].join(' '),
    directory,
  }))
}

const spell = ({ value, kind }: Word): string => (kind === 'glob' && !/[\s'"]/.test(value) ? value : quote(value))

/** The same words mean other files in another folder, so the text says how to get there from `start`. */
export function textFrom(start: string, { text, directory }: Pinned, place: Place): string {
  const relative = directory ? below(start, directory.path, place) : ''
  return relative === '' ? text : `cd ${quote(relative ?? directory!.path)} && ${text}`
}

/** How an exact rule spells a text. One that is long, or that may hold a file's content, is kept as a digest. */
export function exactKey(text: string, { kind }: Analysis): string {
  const isReadable =
    kind === 'shell' && text.length <= MAX_READABLE_LENGTH && /^[^\p{Cc}\p{Cf}\u2028\u2029]+$/u.test(text)
  return isReadable && !text.includes('<<')
    ? text
    : `sha256:${createHash('sha256').update(text).digest('hex').slice(0, 32)}`
}

/** The exact rules for a call, or for one of its commands. */
export function exactRules(analysis: Analysis, set: RuleSet, command?: CommandPart): Rule[] {
  const origins = set.exactOrigins.get(analysis.tool)
  if (!origins) return []
  const pinned = command ? commandTexts(command) : callTexts(analysis)
  return [...origins.values()].flatMap(origin =>
    startsOf(origin, analysis)
      .flatMap(start => pinned.map(each => exactKey(textFrom(start, each, analysis.place), analysis)))
      .flatMap(key => set.exact.get(key) ?? [])
      .filter(({ folder, tool }) => folder === origin.folder && tool === analysis.tool),
  )
}
