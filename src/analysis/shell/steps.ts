export type Shell = 'bash' | 'pwsh'

/** What git makes of a file. `other` is `untracked` or `ignored`. */
export type Standing = 'tracked' | 'untracked' | 'ignored' | 'other'

/** An argument without its quotes. A `dynamic` one keeps its expansions as they were spelled. */
export interface Word {
  value: string
  kind: 'literal' | 'glob' | 'dynamic'
  /** It stands for only some of the files that it matches, as what `grep -l` prints does. */
  some?: true
  /** It is where a copy lands if the word before its last `/` is a folder. */
  within?: true
  /** It is a program's search, whose wildcards match a leading dot, unlike bash's. */
  dots?: true
  /** It stands only for such files, as what `git ls-files` prints does. */
  among?: Standing
  /** An expansion in it is unquoted, so the shell splits its value at spaces. */
  splits?: true
  /** It goes on with the list before it, as `b` does in PowerShell's `-Include a, b`. */
  continues?: true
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

export interface Redirect {
  type: 'redirect'
  access: 'read' | 'write'
  target: Word
  replaces?: boolean
  /** It takes the standard output. */
  isOutput?: boolean
}

export interface Assign {
  type: 'assign'
  name: string
  /** `input` is whatever is piped in. */
  values: Word[] | 'input'
  exported?: boolean
  /** It takes each file that its globs match in turn, as in a `for` loop. */
  each?: boolean
}

export interface Definition {
  type: 'function'
  name: string
  /** PowerShell's are named. */
  parameters: string[]
  steps: Step[]
}

/** What both parsers turn a script into. */
export type Step =
  | SimpleCommand
  | Redirect
  | Assign
  | Definition
  /** `setup` has the redirects and substitutions of `steps`. */
  | { type: 'with'; setup: Step[]; steps: Step[]; input?: SimpleCommand['input'] }
  /** What its steps print is the value of `text` in the words after it, as with `$(pwd)`. */
  | { type: 'capture'; text: string; steps: Step[] }
  /** A PowerShell expression, which prints its value. */
  | { type: 'value'; words: Word[] }
  | { type: 'subshell'; steps: Step[] }
  | { type: 'pipe'; stages: Step[][] }
  | { type: 'chain'; links: Step[][]; operators: readonly ('&&' | '||')[] }
  | { type: 'if'; test: Step[]; yes: Step[]; no: Step[] }
  | { type: 'loop'; steps: Step[] }
  | { type: 'unknown'; text: string; tooLarge?: boolean }

/** Steps that may or may not run. */
export const maybe = (steps: Step[]): Step => ({ type: 'if', test: [], yes: steps, no: [] })

export const literal = (value: string): Word => ({ value, kind: 'literal' })
export const dynamic = (value: string): Word => ({ value, kind: 'dynamic' })

/** A value that only running the script would tell. */
export const UNKNOWN: Word = dynamic('$(…)')
/** A count, a date or a process id. */
export const NUMBER: Word = { value: '[0-9]*', kind: 'glob', some: true }

export function joinWords(words: Word[]): Word {
  const value = words.map(word => word.value).join(' ')
  return words.some(word => word.kind === 'dynamic') ? dynamic(value) : literal(value)
}
