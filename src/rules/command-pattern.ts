import { Invocation } from '../analysis/programs/invocation.ts'
import { literal } from '../analysis/shell/steps.ts'
import type { Shell } from '../analysis/shell/steps.ts'
import { outline } from './outline.ts'
import type { Outline } from './outline.ts'

export interface CommandPattern {
  kind: 'command'
  shell: Shell
  /** The `NAME=value` words before the program. */
  assignments: string[]
  /** The program and its arguments, without a final `*`. */
  words: string[]
  /** Any further arguments may follow. */
  open: boolean
  outline: Outline
}

const TOKEN = {
  bash: /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|(\s+)|([^\s'"\\]+)|./gs,
  pwsh: /'([^']*)'|"([^"]*)"|`(.)|(\s+)|([^\s'"`]+)|./gs,
}

export function parseCommandPattern(pattern: string, shell: Shell): CommandPattern {
  const words = splitWords(pattern.replace(/(?<=\S):\*$/, ' *'), shell)
  const program = words.findIndex(word => !/^[A-Za-z_]\w*=/.test(word))
  if (program < 0 || !words[program]) throw new Error(`it names no program; write one, as in ${shell}(CI=1 npm test *)`)
  const assignments = words.splice(0, program)
  // A star at the end of the last word, as in `git push*`, takes in further arguments too.
  const open = words.at(-1)!.endsWith('*')
  if (words.at(-1) === '*' && words.length > 1) words.pop()
  const invocation = new Invocation(words.map(literal), shell)
  return { kind: 'command', shell, assignments, words, open, outline: outline(invocation, shell, open) }
}

function splitWords(pattern: string, shell: Shell): string[] {
  const words = ['']
  for (const [text, single, double, escaped, space, bare] of pattern.matchAll(TOKEN[shell])) {
    if (bare && /[|;<>]|&&|^&$/.test(bare)) {
      throw new Error(
        `a pattern matches one simple command, so it can't hold "${bare}"; write a rule for each command, ` +
          `write(path) for a redirect, or ${shell}(=…) for one exact command line`,
      )
    }
    const piece = single ?? (shell === 'bash' ? double?.replace(/\\(["\\$`])/g, '$1') : double) ?? escaped ?? bare
    if (space) words.push('')
    else if (piece === undefined) throw new Error(`its ${text} is never closed; close it or remove it`)
    else words[words.length - 1] += piece
  }
  return words
}

/** Spells a word so that a pattern, or a shell, reads it back as that one word. */
export const quote = (word: string): string =>
  /^[\p{L}\p{N}_@%+=:,./~^-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`
