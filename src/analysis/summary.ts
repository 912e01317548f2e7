import type { Analysis, Breakdown } from './facts.ts'
import { anyName } from './names.ts'
import type { Part } from './parts.ts'
import { maskSecrets } from './secrets.ts'
import { FILE_TOOLS } from './tools.ts'

const MAX_LENGTH = 200
/** Far enough past the cut that a secret which straddles it is still recognised. */
const SCANNED_LENGTH = 1000
/** `<<EOF`, `<<-'EOF'`, or the `@'` that ends a line in PowerShell. */
const BODY_OPENER = /(?<!<)<<-?\s?\\?["']?([^\s"'<>;|&()]+)|@(["'])\s*$/
const MAX_CONTENT_LENGTH = 40
const MAY_WRITE_TEXT = /echo|printf|<<<|-Value/i
/** A quote may still be open where the scan ends. */
const QUOTED = String.raw`"(?:[^"\\]|\\[^])*(?:"|\\?$)|'[^']*(?:'|$)`
/** ` > a` or ` | tee a`, or the end of what is scanned. */
const INTO_FILE = String.raw`(?= ?(?:>(?!&)|\| ?(?:sudo )?(?:tee|Out-File|\w+-Content)\b)|$(?<=[^]{${SCANNED_LENGTH}}))`
/** The text in `echo text > a`, `<<< 'text'` or `-Value 'text'`, after what leads to it. */
const TEXT_FOR_FILE = new RegExp(
  String.raw`(\b(?:echo|printf) |<<< ?| -Value )((?<=[of] )(?:${QUOTED}|[^"'|;&>\n])+?${INTO_FILE}|(?<![of] )(?:${QUOTED}))`,
  'gi',
)
const SECRET_FILE = /(?:>|tee|-Content)[^\n;&|]{0,200}(?:passw|secret|token|credential)/i
const UNTIDY = /[\p{Cc}\p{Cf}\u2028\u2029]|  /u
const LINE_BREAK = /(?<![\\`]\r?)\r?\n\s*/g
/** Any blanks but one plain space. */
const SPACING = /(?! [^\s\p{Cc}\p{Cf}])[\s\p{Cc}\p{Cf}]+/gu
/** The arguments that say what a tool acts on. Others may hold content, so only their names are shown. */
const TELLING_ARGUMENT = anyName(
  'name id action operation description query pattern url uri repo owner title target .*path .*_id',
)

/** One short line, without secrets or file content. */
export function summarize({ kind, source = '', parts, mayBePassword, arguments: given }: Breakdown): string {
  if (mayBePassword) return '***'
  if (kind === 'shell' || kind === 'terminal') return oneLine(withoutContent(withoutBodies(source)))
  if (FILE_TOOLS.has(kind) && kind !== 'search') {
    return oneLine(parts.map(part => (part.kind === 'file' ? part.word.value : '')).join(' '))
  }
  const described = Object.entries(given).map(([name, value]) =>
    typeof value !== 'object' && TELLING_ARGUMENT.test(name)
      ? `${name}=${JSON.stringify(String(value).slice(0, SCANNED_LENGTH))}`
      : name,
  )
  return oneLine(described.join(' '))
}

/** The same, but with the part that decided, even if that lies past the cut. */
export function summaryOf({ summary, mayBePassword }: Analysis, part: Part | undefined): string {
  if (!part || mayBePassword || !summary.endsWith('…')) return summary
  const text = oneLine(withoutContent(spell(part)))
  if (summary.includes(text)) return summary
  const end = text.length > MAX_LENGTH / 2 ? `${text.slice(0, MAX_LENGTH / 2).toWellFormed()}…` : text
  return `${summary.slice(0, Math.min(summary.length - 1, MAX_LENGTH - end.length - 2)).toWellFormed()}… ${end}`
}

function spell(part: Part): string {
  if (part.kind === 'file') return `${part.shell ? (part.access === 'read' ? '< ' : '> ') : ''}${part.word.value}`
  if (part.kind !== 'command') return ''
  const words = part.step.words.map(({ value }) =>
    !/\s/.test(value) ? value : value.includes("'") ? `"${value}"` : `'${value}'`,
  )
  // Apart from its pipeline, nothing shows that what it prints is a secret or a file's content.
  return /^(echo|printf|write-output)$/i.test(words[0]!) ? `${words[0]} …` : words.join(' ')
}

function oneLine(text: string): string {
  const masked = maskSecrets(text.slice(0, SCANNED_LENGTH))
  const line = (UNTIDY.test(masked) ? masked.trim().replace(LINE_BREAK, ' ⏎ ').replace(SPACING, ' ') : masked).trim()
  return line.length > MAX_LENGTH || text.length > SCANNED_LENGTH
    ? `${line.slice(0, MAX_LENGTH - 1).toWellFormed()}…`
    : line
}

/** Drops the text that a command puts in a file, unless it is a few words, which tell the call apart. */
function withoutContent(command: string): string {
  if (!MAY_WRITE_TEXT.test(command)) return command
  return command.slice(0, SCANNED_LENGTH + 1).replace(TEXT_FOR_FILE, (all, lead: string, text: string) => {
    const isShort = text.length <= MAX_CONTENT_LENGTH && !/\n|\\n./.test(text)
    return isShort && !SECRET_FILE.test(command) ? all : `${lead}…`
  })
}

/** Drops the bodies of heredocs and here-strings. It goes by lines, so it also works on what doesn't parse. */
function withoutBodies(command: string): string {
  if (!command.includes('\n')) return command
  let kept = ''
  let closer: string | undefined
  for (let from = 0; from < command.length && kept.length <= SCANNED_LENGTH;) {
    const newline = command.indexOf('\n', from)
    const end = newline < 0 ? command.length : newline
    const line = command.slice(from, Math.min(end, from + SCANNED_LENGTH))
    from = end + 1
    if (closer !== undefined && !(closer.endsWith('@') ? line.startsWith(closer) : line.trim() === closer)) continue
    const opener = BODY_OPENER.exec(line)
    closer = opener ? (opener[1] ?? `${opener[2]}@`) : undefined
    kept += opener ? `${line} … ` : `${line}\n`
  }
  return kept
}
