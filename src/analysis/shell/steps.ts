export type Shell = 'bash' | 'pwsh'

/** An argument without its quotes. A `dynamic` one keeps its expansions as they were spelled. */
export interface Word {
  value: string
  kind: 'literal' | 'glob' | 'dynamic'
  /** It stands for only some of the files that it matches, as what `grep -l` prints does. */
  some?: true
  /** It is where a copy lands if the word before its last `/` is a folder. */
  within?: true
}

export interface Assignment {
  name: string
  value: Word
}

export interface SimpleCommand {
  type: 'command'
  words: Word[]
  assignments: Assignment[]
  /** A heredoc's text, or the name of the file on standard input. */
  input?: { from: 'text' | 'file'; word: Word }
  /** The source of the pipeline that feeds it. */
  pipeline?: string
}

/** What both parsers turn a script into, in the order it would run. */
export type Step =
  | SimpleCommand
  | { type: 'redirect'; access: 'read' | 'write'; target: Word; replaces?: boolean }
  | { type: 'assign'; name: string; values: Word[]; exported: boolean }
  | { type: 'function'; name: string }
  | { type: 'enter-subshell' | 'leave-subshell' }
  | { type: 'unknown'; text: string }

export const literal = (value: string): Word => ({ value, kind: 'literal' })
export const dynamic = (value: string): Word => ({ value, kind: 'dynamic' })

export function joinWords(words: Word[]): Word {
  const value = words.map(word => word.value).join(' ')
  return words.some(word => word.kind === 'dynamic') ? dynamic(value) : literal(value)
}
