/** A test for a pattern in which `*` is any text. It never backtracks, unlike a regular expression. */
export function wildcard(pattern: string): (text: string) => boolean {
  if (!pattern.includes('*')) return text => text === pattern
  const pieces = pattern.split('*')
  const [first, last] = [pieces.shift()!, pieces.pop()!]
  return text => {
    if (!text.startsWith(first)) return false
    let from = first.length
    for (const piece of pieces) {
      const at = text.indexOf(piece, from)
      if (at < 0) return false
      from = at + piece.length
    }
    return text.length - last.length >= from && text.endsWith(last)
  }
}

export const matchesWildcard = (pattern: string, text: string): boolean =>
  pattern === text || (pattern.includes('*') && wildcard(pattern)(text))
