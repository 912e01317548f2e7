import type { Breakdown } from './facts.ts'
import { anyName } from './names.ts'
import { maskSecrets } from './secrets.ts'
import { FILE_TOOLS } from './tools.ts'

const MAX_LENGTH = 200
/** Far enough past the cut that a secret which straddles it is still recognised. */
const SCANNED_LENGTH = 1000
const BODY_OPENER = /(?<!<)<<-?\s?\\?["']?([^\s"'<>;|&()]+)|@(["'])\s*$/
const MAX_CONTENT_LENGTH = 40
const MAY_WRITE_TEXT = /echo|printf|<<<|-Value/i
/** A quote may still be open where the scan ends. */
const QUOTED = String.raw`"(?:[^"\\]|\\[^])*(?:"|\\?$)|'[^']*(?:'|$)`
const INTO_FILE = String.raw`(?= ?(?:>(?!&)|\| ?(?:sudo )?(?:tee|Out-File|\w+-Content)\b)|(?<=[^]{${SCANNED_LENGTH}})$)`
const TEXT_FOR_FILE = new RegExp(
  String.raw`(\b(?:echo|printf) |<<< ?| -Value )((?<=[of] )(?:${QUOTED}|[^"'|;&>\n])+?${INTO_FILE}|(?<![of] )(?:${QUOTED}))`,
  'gi',
)
const SECRET_FILE = /(?:>|tee|-Content)[^\n;&|]{0,200}(?:passw|secret|token|credential)/i
const UNTIDY = /[\p{Cc}\p{Cf}\u2028\u2029]|  /u
const SPACING = /[\s\p{Cc}\p{Cf}]+/gu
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

function oneLine(text: string): string {
  const masked = maskSecrets(text.slice(0, SCANNED_LENGTH))
  const line = (UNTIDY.test(masked) ? masked.replace(SPACING, ' ') : masked).trim()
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
    kept += opener ? `${line} …\n` : `${line}\n`
  }
  return kept
}
