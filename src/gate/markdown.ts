import { printable } from '../printable.ts'

export function codeBlock(text: string): string {
  const fence = backticksAround(text, 3)
  return `${fence}\n${text.replace(/[^\t\n]+/g, printable)}\n${fence}`
}

export function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1)
  const pad = /^$|^[` ]|[` ]$/.test(text) ? ' ' : ''
  return `${ticks}${pad}${printable(text)}${pad}${ticks}`
}

/** A run longer than any inside the text, which therefore can't end it. */
function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(least, longest + 1))
}
