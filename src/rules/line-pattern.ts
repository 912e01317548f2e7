import type { Shell } from '../analysis/shell/steps.ts'
import { parseCommandPattern } from './command-pattern.ts'
import type { CommandPattern, Piece } from './command-pattern.ts'
import { parsePathPattern } from './path-pattern.ts'
import type { PathPattern } from './path-pattern.ts'

/** A pattern of several commands or with a redirect, such as `curl * | sh`. Only a rule that forbids may have one. */
export interface LinePattern {
  kind: 'line'
  /** Its text without spaces. */
  text: string
  /** What a call must hold to match, however it is spelled. None when the text is all that is understood. */
  pieces: { after: string | undefined; pattern: CommandPattern | PathPattern | undefined }[]
}

export const withoutSpaces = (text: string): string => text.replace(/\s+/g, '')

/** `$(…)`, backticks or a function, as in the fork bomb `:(){ :|:& };:`. */
export const hasSyntax = (pattern: string): boolean => /\$\(|`|\(\)\s*\{/.test(pattern.replace(/'[^']*'|"[^"]*"/g, ''))

export const parseText = (pattern: string): LinePattern => ({
  kind: 'line',
  text: `*${withoutSpaces(pattern.replace(/:\*$/, ''))}*`,
  pieces: [],
})

export function parseLinePattern(pattern: string, pieces: Piece[], shell: Shell): LinePattern {
  const parse = ({ after = '', words }: Piece): CommandPattern | PathPattern | undefined => {
    // `sh::*` and `sh*:*` are slips for `sh:*` and `sh*`.
    const plain = words.map(word => word.replace(/^:\*$|\*:\*$/, '*').replace(/::\*$/, ':*'))
    if (plain.length === 0 || /<|>&/.test(after)) return undefined
    return after.includes('>')
      ? parsePathPattern(plain[0]!.replace(/:\*$/, '*'), 'forbid')
      : parseCommandPattern(plain, shell)
  }
  return {
    kind: 'line',
    text: withoutSpaces(pattern.replace(/:\*$/, '*')),
    pieces: pieces.map(piece => ({ after: piece.after, pattern: parse(piece) })),
  }
}
