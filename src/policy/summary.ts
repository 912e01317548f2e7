import { maskSecrets } from './secrets.ts'

const MAX_LENGTH = 200
/** Far enough past the cut that a secret which straddles it is still recognised. */
const SCANNED_LENGTH = 1000
const BODY_OPENER = /(?<!<)<<-?\s?\\?["']?([^\s"'<>;|&()]+)|@(["'])\s*$/
const UNTIDY = /[\p{Cc}\p{Cf}\u2028\u2029]|  /u
const SPACING = /[\s\p{Cc}\p{Cf}]+/gu

/** One short line with no secret in it. */
export function oneLine(text: string): string {
  const masked = maskSecrets(text.slice(0, SCANNED_LENGTH))
  const line = (UNTIDY.test(masked) ? masked.replace(SPACING, ' ') : masked).trim()
  return line.length > MAX_LENGTH || text.length > SCANNED_LENGTH ? `${line.slice(0, MAX_LENGTH - 1).toWellFormed()}…` : line
}

/** Drops the bodies of heredocs and here-strings. It goes by lines, so it also works on what doesn't parse. */
export function withoutBodies(command: string): string {
  if (!command.includes('\n')) return command
  let kept = ''
  let closer: string | undefined
  for (let from = 0; from < command.length && kept.length <= SCANNED_LENGTH; ) {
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
