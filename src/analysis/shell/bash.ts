import { runInNewContext } from 'node:vm'
import { forEachChild, parse } from 'unbash'
import type * as Syntax from 'unbash'
import { LIMITS } from '../limits.ts'
import { expandBraces } from './braces.ts'
import { dynamic, literal } from './steps.ts'
import type { Assignment, SimpleCommand, Step, Word } from './steps.ts'

const UNTIMED_LENGTH = 10_000
const NEEDS_PARTS = /["'`$\\*?[{(]/
const DESCRIPTOR = /^(\d+-?|-)$/
const DECLARATIONS = new Set(['export', 'declare', 'typeset', 'local', 'readonly'])

export function parseBash(source: string): Step[] {
  if (source.length > LIMITS.length) throw new RangeError('The command is too long')
  const reader = new BashReader(source)
  const read = (): void => reader.visit(parse(source))
  if (source.length < UNTIMED_LENGTH) read()
  // The parser is quadratic on some malformed text, and only `vm` can interrupt it.
  else runInNewContext('read()', { read }, { timeout: LIMITS.parseMs })
  return reader.steps
}

class BashReader {
  steps: Step[] = []
  private source: string
  private pipeline: string | undefined
  private depth = 0
  private nodes = 0

  constructor(source: string) {
    this.source = source
  }

  visit = (node: Syntax.SyntaxNode): void => {
    if (++this.depth > LIMITS.nesting || ++this.nodes > LIMITS.nodes) throw new RangeError('The command is too complex')
    this.read(node)
    this.depth--
  }

  private read(node: Syntax.SyntaxNode): void {
    switch (node.type) {
      case 'Script':
        return this.script(node)
      case 'Statement':
        return node.background ? this.subshell(node) : this.visit(node.command)
      case 'Command':
        return this.command(node)
      case 'Pipeline':
        return this.pipe(node)
      case 'CommandExpansion':
      case 'ProcessSubstitution':
      case 'ArithmeticCommandExpansion':
        return node.script ? this.subshell(node) : void this.steps.push({ type: 'unknown', text: node.text })
      case 'Subshell':
      case 'Coproc':
        return this.subshell(node)
      case 'Redirected':
        for (const redirect of node.redirects) this.redirect(redirect)
        return this.visit(node.command)
      case 'For':
      case 'Select': {
        const values = node.wordlist ? this.words(node.wordlist) : [dynamic('$@')]
        this.steps.push({ type: 'assign', name: node.name.value, values, exported: false })
        return this.visit(node.body)
      }
      case 'Function':
        this.subshell(node)
        return void this.steps.push({ type: 'function', name: node.name.value })
      default:
        forEachChild(node, this.visit)
    }
  }

  private script(node: Syntax.ParsedScript): void {
    const outer = this.source
    this.source = node.source ?? outer
    for (const statement of node.commands) this.visit(statement)
    if (node.errors?.length) this.steps.push({ type: 'unknown', text: this.source.slice(node.pos, node.end) })
    this.source = outer
  }

  private subshell(node: Syntax.SyntaxNode): void {
    this.steps.push({ type: 'enter-subshell' })
    forEachChild(node, this.visit)
    this.steps.push({ type: 'leave-subshell' })
  }

  private pipe(node: Syntax.Pipeline): void {
    if (node.commands.length === 1) return this.visit(node.commands[0]!)
    const outer = this.pipeline
    for (const command of node.commands) {
      if (command !== node.commands[0]) this.pipeline = this.source.slice(node.pos, command.end)
      this.steps.push({ type: 'enter-subshell' })
      this.visit(command)
      this.steps.push({ type: 'leave-subshell' })
    }
    this.pipeline = outer
  }

  private command(node: Syntax.Command): void {
    const command: SimpleCommand = {
      type: 'command',
      words: [],
      assignments: [],
      input: undefined,
      pipeline: this.pipeline,
    }
    const declared: Assignment[] = []
    for (const item of node.prefix) {
      if (item.type === 'Assignment') command.assignments.push(...this.assignments(item))
      else command.input = this.redirect(item) ?? command.input
    }
    if (node.name) this.addWord(node.name, command.words)
    for (const item of node.suffix) {
      if (item.type === 'Word') this.addWord(item, command.words)
      else if (item.type === 'Assignment') declared.push(...this.assignments(item))
      else command.input = this.redirect(item) ?? command.input
    }
    const name = command.words[0]?.value
    if (name !== undefined) this.steps.push(command)
    const exported = name === 'export' || (DECLARATIONS.has(name ?? '') && command.words[1]?.value === '-x')
    for (const { value } of name === 'export' ? command.words.slice(1) : []) {
      const [variable = '', ...given] = value.split('=')
      declared.push({ name: variable, value: dynamic(given.length > 0 ? given.join('=') : `$${variable}`) })
    }
    for (const { value } of name === 'read' ? command.words.slice(1) : []) {
      declared.push({ name: value, value: dynamic('$(read)') })
    }
    for (const assignment of name === undefined ? command.assignments : declared) {
      this.steps.push({ type: 'assign', name: assignment.name, values: [assignment.value], exported })
    }
  }

  private assignments({ name, value, index, append }: Syntax.Assignment): Assignment[] {
    if (index) this.visit(index)
    const values = value.type === 'Word' ? [this.word(value)] : this.words(value.elements)
    return values.map(word => ({ name, value: append ? dynamic(`\${${name}}${word.value}`) : word }))
  }

  /** Records the files that a redirect opens, and returns what it puts on standard input. */
  private redirect(node: Syntax.Redirection): SimpleCommand['input'] {
    if (node.type === 'HereDoc') {
      const { parts } = node.body
      return { from: 'text', word: { value: node.body.text, kind: parts ? this.kindOf(parts) : 'literal' } }
    }
    if (!node.target) return undefined
    const target = this.word(node.target)
    if (node.type === 'HereString') return { from: 'text', word: target }
    if (node.operator.endsWith('&') && DESCRIPTOR.test(target.value)) return undefined
    const reads = node.operator === '<' || node.operator === '<&'
    const isProcess = target.kind === 'dynamic' && node.target.parts?.[0]?.type === 'ProcessSubstitution'
    if (!isProcess)
      this.steps.push({
        type: 'redirect',
        access: reads ? 'read' : 'write',
        target,
        replaces: /^&?>[|&]?$/.test(node.operator),
      })
    return reads ? { from: 'file', word: target } : undefined
  }

  private words(nodes: readonly Syntax.Word[]): Word[] {
    const words: Word[] = []
    for (const node of nodes) this.addWord(node, words)
    return words
  }

  private addWord(node: Syntax.Word, words: Word[]): void {
    const word = this.word(node)
    if (word.value.includes('{') && node.parts?.some(part => part.type === 'BraceExpansion')) {
      const values = expandBraces(word.value)
      this.nodes += values.length
      for (const value of values) words.push({ value, kind: word.kind })
    } else words.push(word)
  }

  private word(node: Syntax.Word): Word {
    if (++this.nodes > LIMITS.nodes) throw new RangeError('The command has too many words')
    if (!NEEDS_PARTS.test(node.text)) return literal(node.text)
    return { value: node.value, kind: node.parts ? this.kindOf(node.parts) : 'literal' }
  }

  /** Also reads the commands inside the parts. */
  private kindOf(parts: readonly Syntax.WordPart[]): Word['kind'] {
    let kind: Word['kind'] = 'literal'
    for (const part of parts) {
      const own = this.kindOfPart(part)
      if (own !== 'literal' && kind !== 'dynamic') kind = own
    }
    return kind
  }

  private kindOfPart(part: Syntax.WordPart): Word['kind'] {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return 'literal'
      case 'DoubleQuoted':
      case 'LocaleString':
      case 'BraceExpansion':
        return this.kindOf(part.parts ?? [])
      case 'Glob':
      case 'ExtendedGlob':
        return this.kindOf(part.parts ?? []) === 'dynamic' ? 'dynamic' : 'glob'
      default:
        this.visit(part)
        return 'dynamic'
    }
  }
}
