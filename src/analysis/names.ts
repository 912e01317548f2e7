/** Names between spaces. Spellings of one thing are joined by `|`, the main one first: `'-f|--force -n'`. */
export type Names = string

export const splitNames = (names: Names = ''): string[][] =>
  names
    .split(/\s+/)
    .filter(Boolean)
    .map(group => group.split('|'))

export const nameSet = (names: Names): Set<string> => new Set(splitNames(names).flat())

const alternatives = (patterns: string): string => patterns.trim().split(/\s+/).join('|')

/** Matches all of a text, in any case, against regular expressions between spaces. */
export const anyName = (patterns: string): RegExp => new RegExp(`^(${alternatives(patterns)})$`, 'i')

/** Likewise, anywhere in a text. */
export const anyPiece = (patterns: string, flags = 'i'): RegExp => new RegExp(alternatives(patterns), flags)
