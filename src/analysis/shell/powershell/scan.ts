import { LIMITS } from '../../limits.ts'

// tree-sitter-powershell reads statements and expressions well, but fails on everyday arguments such as `--stat=3`,
// `--`, `./x` and `$env:TEMP\a`. So commands and strings are lifted out first, and the grammar gets what is left.

export interface Span {
  from: number
  to: number
}

export interface ScannedCommand extends Span {
  /** Its name, arguments and redirect operators. */
  tokens: Span[]
  /** Where the pipeline that feeds it starts. */
  pipelineFrom: number | undefined
  /** What feeds it is a command, not an expression. */
  followsCommand: boolean
}

export interface Scan {
  /** The source with a placeholder of the same length for each command, string and comment. */
  skeleton: string
  commands: ScannedCommand[]
  /** Code inside the arguments and strings that were lifted out. */
  embedded: Span[]
}

const COMMENT = /<#[^]*?(?:#>|$)|#.*/y
const SPACE = /(?:[^\S\n]|`\r?\n)+/y
const COMMAND_START = /[\p{L}_?%~\\/]|&(?!&)|\.[\s\\/.]|7z/uy
const KEYWORD = new RegExp(
  [
    String.raw`(?:foreach|for|while|until|if|elseif|switch|param)(?=\s*\(|\s+-)`,
    String.raw`(?:function|filter|class|enum)\s+[\w:-]+`,
    String.raw`(?:else|do|try|catch|finally|trap|begin|process|end|default|using)(?![\w.-])`,
    String.raw`(?:break|continue|return|throw|exit|in)(?![\w.-])`,
  ].join('|'),
  'iy',
)
const LEADS_TO_COMMAND = /^(return|throw|exit|in)$/i
const EXPRESSION_TOKEN = /\$\{[^}]{0,500}\}|[$@][({]|[$.-]?[\w:]+|&&|\|\||[^]/y
const AWKWARD_OPERATOR = /\.(?:where|foreach)(?=\(?\s*\{)|\.\.|\?\?(?!=)/iy
const REDIRECT = /[1-6*]?>(?:&[12]|>)?/y
const COMMAND_END = /[;\n|)}]|&&|&\s*(?:[;\n]|$)|$/y
const ARGUMENT_GAP = /,\s*/y
const BARE = /(?:[^\s;|&,(){}'"`>]|`[^\r\n])+/y
const CLOSERS: Record<string, string> = { '(': ')', '{': '}', '[': ']' }

export const scan = (source: string): Scan => new Scanner(source).run()

class Scanner {
  private source: string
  private at = 0
  private tokens = 0
  private pieces: string[] = []
  private commands: ScannedCommand[] = []
  private embedded: Span[] = []

  constructor(source: string) {
    // PowerShell takes typographic quotes and dashes for plain ones.
    this.source = source
      .replace(/[‘’‚‛]/g, "'")
      .replace(/[“”„]/g, '"')
      .replace(/\r(?!\n)/g, '\n')
  }

  run(): Scan {
    this.block('', 0)
    return { skeleton: this.pieces.join(''), commands: this.commands, embedded: this.embedded }
  }

  private take(pattern: RegExp): string | undefined {
    const text = this.peek(pattern)
    this.at += text?.length ?? 0
    return text
  }

  private peek(pattern: RegExp): string | undefined {
    if (++this.tokens > LIMITS.nodes * 8) throw new RangeError('The script is too long')
    pattern.lastIndex = this.at
    return pattern.exec(this.source)?.[0]
  }

  /** Reads up to the bracket that closes `opener`. */
  private block(opener: string, depth: number, within: 'code' | 'type' | 'switch' = 'code'): void {
    if (depth > LIMITS.nesting) throw new RangeError('The script is nested too deeply')
    const closer = CLOSERS[opener.at(-1) ?? '']
    // In a hash table or a switch, a statement starts with a key, not a command.
    const startsWithCommand = opener !== '@{' && within === 'code'
    let expectsCommand = startsWithCommand
    let statementFrom: number | undefined
    let piped = false
    let lastKeyword = ''
    while (this.at < this.source.length) {
      const from = this.at
      if (this.take(SPACE) ?? this.take(COMMENT)) {
        // The grammar wants each clause of a switch on a line of its own.
        const endsClause = within === 'switch' && this.source[from - 1] === '}'
        this.pieces.push((endsClause ? '\n' : ' ').padEnd(this.at - from))
        continue
      }
      statementFrom ??= from
      const keyword = !piped && (expectsCommand || this.source.startsWith('in ', from)) ? this.take(KEYWORD) : undefined
      if (keyword) {
        this.pieces.push((lastKeyword = keyword.toLowerCase()))
        expectsCommand = LEADS_TO_COMMAND.test(keyword)
      } else if (expectsCommand && this.peek(COMMAND_START)) {
        this.command(piped ? statementFrom : undefined, depth)
        this.pieces.push('x'.padEnd(this.at - from))
        expectsCommand = piped = false
      } else if (this.string(depth)) {
        this.pieces.push("''".padStart(this.at - from))
        expectsCommand = false
      } else if (this.take(AWKWARD_OPERATOR)) {
        // The grammar trips on these. They only evaluate their two sides, so `+` can stand for them.
        this.pieces.push(' +'.padEnd(this.at - from))
      } else {
        const token = this.take(EXPRESSION_TOKEN)!
        // After a pipe the grammar doesn't expect the line break that PowerShell allows.
        const continues = token === '\n' && piped
        this.pieces.push(continues ? ' ' : token.replace(/[A-Z]/g, letter => letter.toLowerCase()))
        if (token === closer) return
        if (token === '[' || (within === 'type' && token === '(')) this.block(token, depth + 1, 'type')
        else if (token === '{' && lastKeyword === 'switch') this.block(token, depth + 1, 'switch')
        else if (/^[$@]?[({]$/.test(token)) this.block(token, depth + 1)
        if (token === '{') lastKeyword = ''
        if (continues) continue
        const endsStatement = /^([;\n]|&&|\|\||\{)$/.test(token)
        piped = token === '|'
        expectsCommand = endsStatement ? startsWithCommand : within !== 'type' && (piped || token === '=')
        if (endsStatement) statementFrom = undefined
      }
    }
    if (closer) throw new SyntaxError('A bracket is never closed')
  }

  private command(pipelineFrom: number | undefined, depth: number): void {
    const from = this.at
    const tokens: Span[] = []
    this.take(/&|\.(?=\s)/y)
    while (this.peek(COMMAND_END) === undefined) {
      if (this.take(SPACE) ?? this.take(ARGUMENT_GAP) ?? this.take(COMMENT)) continue
      const start = this.at
      if (!this.take(REDIRECT)) this.argument(depth)
      if (this.at === start) throw new SyntaxError('A command holds a stray character')
      tokens.push({ from: start, to: this.at })
    }
    this.take(/&(?!&)/y)
    const gap = this.source.slice(this.commands.at(-1)?.to ?? 0, from)
    const followsCommand = this.commands.length > 0 && /^\s*\|\s*$/.test(gap)
    this.commands.push({ from, to: tokens.at(-1)?.to ?? from, tokens, pipelineFrom, followsCommand })
  }

  private argument(depth: number): void {
    const from = this.at
    const groups: Span[] = []
    for (;;) {
      if (this.string(depth)) continue
      const opener = this.take(/[$@]?[({]/y)
      if (opener) groups.push({ from: this.at - opener.length, to: this.skipBlock(opener, depth) })
      else if (this.take(BARE)) {
        // The bare text may have swallowed the first character of `$(` or `@{`.
        if (/[$@]/.test(this.source[this.at - 1]!) && /[({]/.test(this.source[this.at] ?? '')) this.at--
      } else break
    }
    // `$file.Delete()` is one expression, whereas `stash@{0}` is text and `a$(b)` is text around code.
    if (groups.length > 0 && /[$(]|@\(/.test(this.source[from]!) && !this.source.startsWith('${', from)) {
      const isExpression =
        /[)\]\w]$/.test(this.source[this.at - 1]!) && !/\)[\\/]/.test(this.source.slice(from, this.at))
      if (isExpression) return void this.embedded.push({ from, to: this.at })
    }
    for (const group of groups) {
      if (!/^(\$\{|@\{[\w-]+\}$)/.test(this.source.slice(group.from, group.to))) this.embedded.push(group)
    }
  }

  /** Passes over a block that will be scanned again as a script of its own. Returns its end. */
  private skipBlock(opener: string, depth: number): number {
    const counts = [this.pieces.length, this.commands.length, this.embedded.length] as const
    this.block(opener === '${' ? '@{' : opener, depth + 1)
    ;[this.pieces.length, this.commands.length, this.embedded.length] = counts
    return this.at
  }

  private string(depth: number): boolean {
    const opener = this.take(/@['"](?=[^\S\n]*\n)|['"]/y)
    if (!opener) return false
    const mark = opener.at(-1)!
    const closer = opener.length === 2 ? `\n${mark}@` : mark
    const next = new RegExp(mark === "'" ? closer : `${closer}|\`[^\n]|\\$\\(`, 'g')
    for (;;) {
      next.lastIndex = this.at
      const found = next.exec(this.source)
      if (!found) throw new SyntaxError('A string is never closed')
      this.at = next.lastIndex
      if (found[0] === '$(') {
        const to = this.skipBlock('(', depth)
        this.embedded.push({ from: found.index, to })
      } else if (found[0] === closer) {
        // A doubled quote stands for itself.
        if (closer !== mark || this.source[this.at] !== mark) return true
        this.at++
      }
    }
  }
}
