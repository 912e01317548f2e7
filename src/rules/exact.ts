import { createHash } from 'node:crypto'
import type { Analysis } from '../analysis/analyze.ts'
import type { CommandPart, Directory } from '../analysis/parts.ts'
import { below } from '../analysis/paths.ts'
import { spellAssignment, steersProgram } from '../analysis/shell/environment.ts'
import type { Word } from '../analysis/shell/steps.ts'
import type { Place } from '../analysis/types.ts'
import { quote } from './command-pattern.ts'

const MAX_READABLE_LENGTH = 300

/** The text that pins down a whole call. Undefined when a shell's directory is unknown. */
export function callText({ source, start, place, kind, arguments: given }: Analysis): string | undefined {
  if (source === undefined) return JSON.stringify(given)
  if (kind !== 'shell') return source
  return start.known ? from(start, place) + source.trim() : undefined
}

/** How an exact rule spells a text. One that is long, or that may hold a file's content, is kept as a digest. */
export function exactKey(text: string, { kind }: Analysis): string {
  const isReadable =
    kind === 'shell' && text.length <= MAX_READABLE_LENGTH && /^[^\p{Cc}\p{Cf}\u2028\u2029]+$/u.test(text)
  return isReadable && !text.includes('<<')
    ? text
    : `sha256:${createHash('sha256').update(text).digest('hex').slice(0, 32)}`
}

/** The text that pins down one command. Undefined when what it does depends on the rest of the call. */
export function commandText(part: CommandPart, place: Place): string | undefined {
  const { invocation, step, directory, environment } = part.feeder ?? part
  if (!directory.known || directory.others || step.input || part.remote) return undefined
  const variables = environment.filter(steersProgram)
  const words = [...variables.map(variable => variable.value), ...invocation.words]
  if (words.some(word => word.kind === 'dynamic')) return undefined
  const prefix = from(directory, place) + variables.map(variable => `${quote(spellAssignment(variable))} `).join('')
  if (step.pipeline !== undefined) {
    const standsAlone = step.pipeline.length <= MAX_READABLE_LENGTH && !/[$`]|<<|\b(cd|pushd)\b/.test(step.pipeline)
    return standsAlone && !part.inline ? prefix + step.pipeline : undefined
  }
  return prefix + [quote(invocation.identity.name), ...invocation.words.slice(1).map(spell)].join(' ')
}

const spell = ({ value, kind }: Word): string => (kind === 'glob' && !/[\s'"]/.test(value) ? value : quote(value))

/** The same words mean other files in another folder. */
function from({ path }: Directory, place: Place): string {
  const relative = below(place.workspace, path, place)
  return relative === '' ? '' : `cd ${quote(relative ?? path)} && `
}
