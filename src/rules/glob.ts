import { matchesWildcard } from '../analysis/wildcard.ts'

/**
 * Matches items against a pattern in which a star takes any run of them. It only ever goes back to the last star, so
 * its work is at most the product of the two lengths. A regular expression's is exponential in the number of stars.
 */
export function matchesSequence(
  pattern: readonly string[],
  items: readonly string[],
  star: string,
  matchesOne: (wanted: string, item: string) => boolean,
): boolean {
  let [at, lastStar, resume] = [0, -1, 0]
  for (let next = 0; next < items.length;) {
    if (pattern[at] === star) [lastStar, resume] = [at++, next]
    else if (at < pattern.length && matchesOne(pattern[at]!, items[next]!)) [at, next] = [at + 1, next + 1]
    else if (lastStar < 0) return false
    else [at, next] = [lastStar + 1, ++resume]
  }
  return pattern.slice(at).every(wanted => wanted === star)
}

/** A class, an escape or one character: `[!a-c]`, `[[:digit:]]`, `\(`, `x`. */
const PIECE = /\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]|\\.|./gsu
/** A named class, a range or one character: `[:digit:]`, `a-z`, `_`. */
const MEMBER = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu
const NAMED_CLASSES = new Map(
  Object.entries({
    alnum: /[a-z\d]/i,
    alpha: /[a-z]/i,
    blank: /[ \t]/,
    digit: /\d/,
    lower: /[a-z]/,
    punct: /[!-/:-@[-`{-~]/,
    space: /\s/,
    upper: /[A-Z]/,
    xdigit: /[a-f\d]/i,
  }),
)

/** A path's names against a glob's, as in a .gitignore. `**` is any number of names. */
export const matchesGlob = (glob: readonly string[], names: readonly string[]): boolean =>
  matchesSequence(glob, names, '**', matchesName)

/** A name also matches itself, so that `[id]` may be the folder of that name. */
function matchesName(glob: string, name: string): boolean {
  if (glob === name) return true
  return /[*?[\\]/.test(glob) && matchesSequence(glob.match(PIECE)!, Array.from(name), '*', matchesCharacter)
}

function matchesCharacter(piece: string, character: string): boolean {
  if (piece === '?' || piece === character || piece === `\\${character}`) return true
  if (!piece.startsWith('[') || piece.length < 3) return false
  const isNegated = /^\[[!^]/.test(piece)
  const isMember = [...piece.slice(isNegated ? 2 : 1, -1).matchAll(MEMBER)].some(([, named, from, to = from]) =>
    named ? NAMED_CLASSES.get(named)?.test(character) : from! <= character && character <= to!,
  )
  return isMember !== isNegated
}

/** Whether some text matches both of two patterns in which `*` is any text, going by their ends if both have one. */
export function overlap(one: string, other: string): boolean {
  if (!one.includes('*')) return matchesWildcard(other, one)
  if (!other.includes('*')) return matchesWildcard(one, other)
  const [left, right] = [one.split('*'), other.split('*')]
  const [start, end] = [[left[0]!, right[0]!] as const, [left.at(-1)!, right.at(-1)!] as const]
  return (
    (start[0].startsWith(start[1]) || start[1].startsWith(start[0])) &&
    (end[0].endsWith(end[1]) || end[1].endsWith(end[0]))
  )
}
