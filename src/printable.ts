/** What can move a terminal's cursor, or reorder or hide the text around it. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff\u2028\u2029]/gu
/** Those of them that `JSON.stringify` leaves as they are. */
const UNSAFE_IN_JSON = /[\x7f-\x9f\p{Bidi_Control}\u2028\u2029]/gu

/** One line that shows every control character instead of obeying it. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escaped)
}

/** The same values, safe to print to a terminal. */
export function jsonLines(values: readonly object[]): string {
  return values
    .map(value => `${JSON.stringify(value)}\n`)
    .join('')
    .replace(UNSAFE_IN_JSON, escaped)
}

function escaped(character: string): string {
  return character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}
