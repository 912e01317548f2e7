import { runInNewContext } from 'node:vm'
import { forEachChild, parse } from 'unbash'
import type * as Syntax from 'unbash'
import { LIMITS } from '../limits.ts'
import { WordReader } from './bash-words.ts'
import { spellAssignment } from './environment.ts'
import { dynamic, literal, maybe, NUMBER } from './steps.ts'
import type { Assignment, SimpleCommand, Step, Word } from './steps.ts'

const UNTIMED_LENGTH = 10_000
const DESCRIPTOR = /^(\d+-?|-)$/
const ASSIGNS = /^([-+*/%]?=|\+\+|--)$/
const DECLARATIONS = new Set(['export', 'declare', 'typeset', 'local', 'readonly'])

export function parseBash(source: string): Step[] {
  if (source.length > LIMITS.length) throw new RangeError('The command is too long')
  if (nestsTooDeeply(source)) throw new RangeError('The command is nested too deeply')
  const reader = new BashReader(source)
  const read = (): void => reader.visit(parse(source))
  if (source.length < UNTIMED_LENGTH) read()
  // The parser is quadratic on some malformed text, and only `vm` can interrupt it.
  else runInNewContext('read()', { read }, { timeout: LIMITS.parseMs })
  return reader.steps
}

/** Spares the parser the expansions that are never closed, on which it is slowest. */
function nestsTooDeeply(source: string): boolean {
  let depth = 0
  for (const token of source.match(/\$[({[]\(?|<\(|[)}\]]/g) ?? []) {
    depth = Math.max(0, depth + (token.length === 1 ? -1 : token.length - 1))
    if (depth > LIMITS.nesting) return true
  }
  return false
}

/** An array's elements are one variable's values. */
function assignSteps(assignments: Assignment[], exported: boolean): Step[] {
  return Array.from(
    Map.groupBy(assignments, ({ name }) => name),
    ([name, all]) => ({ type: 'assign', name, values: all.map(({ value }) => value), exported }),
  )
}

class BashReader extends WordReader {
  steps: Step[] = []
  private source: string
  private pipeline: string | undefined
  private depth = 0

  constructor(source: string) {
    super()
    this.source = source
  }

  visit(node: Syntax.SyntaxNode): void {
    if (++this.depth > LIMITS.nesting) throw new RangeError('The command is nested too deeply')
    this.count(1)
    this.read(node)
    this.depth--
  }

  /** The steps that `read` adds, kept apart from the others. */
  private collect(read: () => void): Step[] {
    const outer = this.steps
    const steps: Step[] = (this.steps = [])
    read()
    this.steps = outer
    return steps
  }

  private stepsOf(node: Syntax.SyntaxNode | undefined): Step[] {
    return node ? this.collect(() => this.visit(node)) : []
  }

  private within(node: Syntax.SyntaxNode): Step[] {
    return this.collect(() => forEachChild(node, child => this.visit(child)))
  }

  private add(...steps: Step[]): void {
    this.steps.push(...steps)
  }

  private read(node: Syntax.SyntaxNode): void {
    switch (node.type) {
      case 'Script':
        return this.script(node)
      case 'Statement':
        return node.background ? this.add({ type: 'subshell', steps: this.within(node) }) : this.visit(node.command)
      case 'Command':
        return this.command(node)
      case 'Pipeline':
        return this.pipe(node)
      case 'AndOr':
        return this.add({
          type: 'chain',
          links: node.commands.map(link => this.stepsOf(link)),
          operators: node.operators,
        })
      case 'CommandExpansion':
      case 'ProcessSubstitution':
      case 'ArithmeticCommandExpansion':
        return this.add({ type: node.script ? 'capture' : 'unknown', text: node.text, steps: this.within(node) })
      case 'Subshell':
      case 'Coproc':
        return this.add({ type: 'subshell', steps: this.within(node) })
      case 'Redirected': {
        let input: SimpleCommand['input']
        const setup = this.collect(() => node.redirects.forEach(each => (input = this.redirect(each) ?? input)))
        return this.add({ type: 'with', setup, steps: this.stepsOf(node.command), input })
      }
      case 'If': {
        const branches = [node, ...node.elif].map(each => ({
          test: this.stepsOf(each.clause),
          yes: this.stepsOf(each.then),
        }))
        return this.add(
          ...branches.reduceRight((no, branch): Step[] => [{ type: 'if', ...branch, no }], this.stepsOf(node.else)),
        )
      }
      case 'CaseItem':
        return this.add(maybe(this.within(node)))
      case 'While':
      case 'ArithmeticFor':
        return this.add({ type: 'loop', steps: this.within(node) })
      case 'For':
      case 'Select': {
        let values = [dynamic('$@')]
        const setup = this.collect(() => (values = node.wordlist ? this.words(node.wordlist) : values))
        this.add({ type: 'with', setup, steps: [{ type: 'assign', name: node.name.value, values, each: true }] })
        return this.add({ type: 'loop', steps: this.stepsOf(node.body) })
      }
      case 'Function':
        return this.add({ type: 'function', name: node.name.value, parameters: [], steps: this.stepsOf(node.body) })
      case 'ArithmeticBinary':
      case 'ArithmeticUnary': {
        const left = node.type === 'ArithmeticBinary' ? node.left : node.operand
        if (left.type === 'ArithmeticWord' && ASSIGNS.test(node.operator))
          this.add({ type: 'assign', name: left.value, values: [NUMBER] })
        return this.add(...this.within(node))
      }
      case 'TestCommand':
      case 'ArithmeticCommand':
        return this.add(maybe(this.within(node)))
      default:
        forEachChild(node, child => this.visit(child))
    }
  }

  private script(node: Syntax.ParsedScript): void {
    const outer = this.source
    this.source = node.source ?? outer
    for (const statement of node.commands) this.visit(statement)
    if (node.errors?.length) this.steps.push({ type: 'unknown', text: this.source.slice(node.pos, node.end) })
    this.source = outer
  }

  private pipe(node: Syntax.Pipeline): void {
    const outer = this.pipeline
    const stages = node.commands.map((command, at) => {
      if (at > 0) this.pipeline = this.source.slice(node.pos, command.end)
      return this.stepsOf(command)
    })
    this.pipeline = outer
    const steps: Step[] = stages.length === 1 ? stages[0]! : [{ type: 'pipe', stages }]
    // After `!`, success and failure change places, so neither says how far it got.
    this.add(...steps, ...(node.prefixes.some(prefix => prefix.type === 'Negation') ? [maybe([])] : []))
  }

  private command(node: Syntax.Command): void {
    const command: SimpleCommand = { type: 'command', words: [], assignments: [], pipeline: this.pipeline }
    const declared: Assignment[] = []
    const spelled: Word[] = []
    const setup = this.collect(() => {
      for (const item of node.prefix) {
        if (item.type === 'Assignment') command.assignments.push(...this.assignments(item))
        else command.input = this.redirect(item) ?? command.input
      }
      if (node.name) this.addWord(node.name, command.words)
      for (const item of node.suffix) {
        if (item.type === 'Word') this.addWord(item, command.words)
        else if (item.type === 'Assignment') {
          const assignments = this.assignments(item)
          declared.push(...(command.words[0]?.value === 'alias' ? [] : assignments))
          spelled.push(...assignments.map(each => ({ ...each.value, value: spellAssignment(each), splits: undefined })))
        } else command.input = this.redirect(item) ?? command.input
      }
    })
    const name = command.words[0]?.value
    const exported = name === 'export' || (DECLARATIONS.has(name ?? '') && command.words[1]?.value === '-x')
    for (const { value } of name === 'export' ? command.words.slice(1) : []) {
      const [variable = '', ...given] = value.split('=')
      declared.push({ name: variable, value: dynamic(given.length > 0 ? given.join('=') : `$${variable}`) })
    }
    command.words.push(...spelled)
    const steps: Step[] = name === undefined ? [] : [command]
    const lasting = name === undefined ? command.assignments : declared
    if (lasting.length > 0) steps.push(...assignSteps(lasting, exported))
    if (setup.length === 0 && !command.input) this.add(...steps)
    else this.add({ type: 'with', setup, steps, input: command.input })
  }

  private assignments({ name, value, index, append }: Syntax.Assignment): Assignment[] {
    if (index) this.visit(index)
    const values = value.type === 'Word' ? [this.word(value)] : this.words(value.elements)
    if (append && value.type === 'Word') return [{ name, value: dynamic(`\${${name}}${values[0]!.value}`) }]
    const kept = append || index ? [dynamic(`\${${name}[@]}`)] : []
    return [...kept, ...(values.length > 0 ? values : [literal('')])].map(word => ({ name, value: word }))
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
    const replaces = /^&?>[|&]?$/.test(node.operator)
    const isOutput = !reads && (node.descriptor?.type !== 'FileDescriptor' || node.descriptor.value === 1)
    if (!isProcess) this.add({ type: 'redirect', access: reads ? 'read' : 'write', target, replaces, isOutput })
    return reads ? { from: 'file', word: target } : undefined
  }
}
