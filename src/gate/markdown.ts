/** Controls, and the invisible characters that could hide or reorder text. Tabs and newlines show as themselves. */
const INVISIBLE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u200b\u2060\ufeff\p{Zl}\p{Zp}]/gu

export function visible(text: string): string {
  return text.replace(INVISIBLE, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

export function codeBlock(text: string): string {
  const fence = backticksAround(text, 3)
  return `${fence}\n${visible(text)}\n${fence}`
}

export function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1)
  const pad = /^$|^[` ]|[` ]$/.test(text) ? ' ' : ''
  return `${ticks}${pad}${visible(text).replaceAll('\n', '\\n')}${pad}${ticks}`
}

/** A run longer than any inside the text, which therefore can't end it. */
function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(least, longest + 1))
}
