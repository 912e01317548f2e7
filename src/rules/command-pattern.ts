import { Invocation } from '../analysis/programs/invocation.ts'
import { literal } from '../analysis/shell/steps.ts'
import type { Shell } from '../analysis/shell/steps.ts'
import { Mistake } from '../mistake.ts'
import { outline } from './outline.ts'
import type { Outline } from './outline.ts'
import { isAboutSql } from './sql.ts'

export interface CommandPattern {
  kind: 'command'
  /** The `NAME=value` words before the program. */
  assignments: string[]
  /** The program and its arguments, without a final `*`. */
  words: string[]
  /** It ends in `*`. */
  open: boolean
  outline: Outline
  /** The same as one text, if a star in it may span several words, as in `psql *DROP TABLE*`. */
  phrase: string | undefined
  /** The phrase's longest plain word, in lower case: a quick way to rule most commands out. */
  clue: string
  sql: boolean
}

/** A pattern's words up to an operator, such as `|` or `>`. */
export interface Piece {
  after: string | undefined
  words: string[]
}

/** A rule that is well formed, and can match nothing. In an allow list it is skipped. */
export class NoMeaning extends Mistake {}

/** Single quotes, double quotes, an escape, spaces, an operator, plain text, or a quote that is never closed. */
const TOKEN = {
  bash: /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|(\s+)|((?:(?<=\s)\d|&)?>[>&]?|<+|\|[|&]?|&&|(?<!\S)&(?!\S)|;)|([^\s'"\\|;<>&]+|&)|./gs,
  pwsh: /'([^']*)'|"([^"]*)"|`(.)|(\s+)|((?:(?<=\s)\d)?>[>&]?|\|\|?|&&|(?<!\S)&(?!\S)|;)|([^\s'"`|;>&]+|&)|./gs,
}
const KEYWORD = /^(if|then|elif|else|fi|for|while|until|do|done|case|esac|function|[{}!]|#.*|__NEW_LINE.*)$/

export function splitPattern(pattern: string, shell: Shell): Piece[] {
  const pieces: Piece[] = [{ after: undefined, words: [] }]
  let isInWord = false
  for (const [text, single, double, escaped, space, operator, bare] of pattern.matchAll(TOKEN[shell])) {
    const { words } = pieces.at(-1)!
    const more = single ?? (shell === 'bash' ? double?.replace(/\\(["\\$`])/g, '$1') : double) ?? escaped ?? bare
    if (operator) pieces.push({ after: operator, words: [] })
    else if (more !== undefined) words.push((isInWord ? words.pop()! : '') + more)
    else if (!space) throw new Mistake(({ rules }) => rules.unclosedQuote(text))
    isInWord = more !== undefined
  }
  return pieces
}

export function parseCommandPattern(given: string[], shell: Shell): CommandPattern {
  const program = given.findIndex(word => !/^[A-Za-z_]\w*=/.test(word))
  if (!given[program]) throw new Mistake(({ rules }) => rules.noProgram(shell))
  const spelled = given.slice(program).map(word => word.replace(/^(\$HOME|\$\{HOME\})(?=[/*]|$)/, '~'))
  // `git push:*` is `git push *`. A star that ends the last word, as in `git push*`, takes further arguments too.
  const last = spelled.at(-1)!
  const words =
    spelled.length > 1 && /^:?\*$/.test(last) ? spelled.slice(0, -1) : spelled.with(-1, last.replace(/(?<=.):\*$/, ''))
  if (shell === 'bash' && KEYWORD.test(words[0]!)) throw new NoMeaning(({ rules }) => rules.keyword(words[0]!))
  const invocation = new Invocation(words.map(literal), shell)
  // `--force*` takes in that option's other spellings too.
  for (const flag of invocation.flags) flag.option ??= invocation.syntax.option(flag.name.replace(/\*$/, ''))
  const open = last.endsWith('*')
  const phrase = spelled.join(' ')
  const sql = isAboutSql(phrase)
  return {
    kind: 'command',
    assignments: given.slice(0, program),
    words,
    open,
    outline: outline(invocation, shell, true),
    phrase: sql || /\S\*|\*./.test(phrase) ? phrase : undefined,
    clue: phrase
      .toLowerCase()
      .split(/[\s*]/)
      .reduce((longest, word) => (word.length > longest.length ? word : longest)),
    sql,
  }
}

/** Spells a word so that a pattern, or a shell, reads it back as that one word. */
export const quote = (word: string): string =>
  /^[\p{L}\p{N}_@%+=:,./~^-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`
