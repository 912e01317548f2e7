// Text from the model or a file goes into a card through one of these, and so stays text.
import { printable } from '../../printable.ts'

export function codeBlock(text: string, language = ''): string {
  const fence = backticksAround(text, 3)
  return `${fence}${language}\n${text.replace(/[^\t\n]+/g, printable)}\n${fence}`
}

export function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1)
  const pad = /^$|^[` ]|[` ]$/.test(text) ? ' ' : ''
  return `${ticks}${pad}${printable(text)}${pad}${ticks}`
}

/**
 * Markdown lets a backslash escape any ASCII punctuation. A full stop or comma is syntax only after a number.
 * dsh reads `\(` and `\[` as the start of TeX, so those brackets stay bare: with `]` escaped they make no link.
 */
export function plain(text: string): string {
  return printable(text).replace(/[!#$&*+:<>@\\\]_`|~]|^\d+\.|^-|(?<=www)\./gi, mark => mark.replace(/\D/, '\\$&'))
}

/** A run longer than any inside the text, which therefore can't end it. */
function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(least, longest + 1))
}
