import type { Node } from 'web-tree-sitter'
import { LIMITS } from '../../limits.ts'
import { anyName } from '../../names.ts'
import { identify } from '../../programs/catalog.ts'
import { dynamic, literal } from '../steps.ts'
import type { Step, Word } from '../steps.ts'
import { PowerShellNotLoaded, withTree } from './grammar.ts'
import { isReadingMethod, isReadingStatic, plainTypeName } from './members.ts'
import { scan } from './scan.ts'
import type { ScannedCommand } from './scan.ts'

/** A step, and the offset at which it has run. */
type Placed = [end: number, step: Step]

/** Commands in a row, which leave the grammar nothing to read. */
const ONLY_COMMANDS = /^[x\s;|&]*$/
const QUOTED = /@(['"])[^\S\n]*\n([^]*)\n\1@|'([^']*)'('?)|"([^"]*)"|[^'"]+/gy
/** Kinds of node that do nothing by themselves. Any other is not understood. */
const INERT = anyName(String.raw`
  program comment pipeline\w* statement_\w+ script_\w+ named_block\w* block_name param\w+ attribute\w* function_\w+
  (if|for|while|do|try|switch|empty|flow_control)_\w+ else\w+ catch_\w+ finally_clause \w+_expression \w+_operator
  argument_\w+ hash_\w+ \w+_literal \w+_characters (braced_)?variable member_\w+ simple_name element_access type_\w+
  array_type_name generic_type\w+ dimension redirections? command_argument_sep generic_token`)

export function parsePowerShell(source: string, depth = 0): Step[] {
  if (depth > LIMITS.launches || source.length > LIMITS.length) throw new RangeError('The script is too large')
  const { skeleton, commands, embedded } = scan(source)
  if (embedded.length > LIMITS.blocks || skeleton.replace(/\s+/g, '').length > LIMITS.expressionLength) {
    throw new RangeError('The script is too complex')
  }
  const placed: Placed[] = []
  for (const { from, to } of embedded) {
    for (const step of parsePowerShell(unwrapped(source.slice(from, to)), depth + 1)) placed.push([to, step])
  }
  for (const command of commands) for (const step of commandSteps(command, source)) placed.push([command.to, step])
  if (!ONLY_COMMANDS.test(skeleton)) {
    const reader = new TreeReader(source, new Set(commands.map(({ from }) => from)), placed)
    try {
      withTree(skeleton, root => (root.hasError ? reader.unknown(root) : reader.visit(root, 0)))
    } catch (error) {
      if (error instanceof PowerShellNotLoaded) throw error
      placed.push([source.length, { type: 'unknown', text: source }])
    }
  }
  return placed.sort(([left], [right]) => left - right).map(([, step]) => step)
}

/** Without the brackets around it, a block that holds only commands needs no grammar. */
const unwrapped = (code: string): string => (code.startsWith('{') ? code.slice(1, -1) : code)

function commandSteps({ tokens, pipelineFrom, to }: ScannedCommand, source: string): Step[] {
  const steps: Step[] = []
  const words: Word[] = []
  let isCmdlet = false
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!
    const text = source.slice(token.from, token.to)
    if (/^[1-6*]?>/.test(text)) {
      const target = text.includes('&') ? undefined : tokens[++at]
      if (target)
        steps.push({
          type: 'redirect',
          access: 'write',
          target: toWord(source.slice(target.from, target.to)),
          replaces: !text.endsWith('>>'),
        })
    } else if (words.length === 0) {
      if (text.startsWith('{')) return steps
      words.push(text === '?' ? literal(text) : toWord(text))
      isCmdlet = identify(words[0]!.value, 'pwsh').syntax.style === 'cmdlet'
    } else if (!isCmdlet && source[token.from - 1] === ',' && tokens[at - 1]!.to === token.from - 1) {
      // To a cmdlet `a,b` is a list, and to a program it is one word.
      const [left, right] = [words.pop()!, toWord(text)]
      words.push({ value: `${left.value},${right.value}`, kind: left.kind === 'literal' ? right.kind : left.kind })
    } else words.push(toWord(text))
  }
  const pipeline = pipelineFrom === undefined ? undefined : source.slice(pipelineFrom, to)
  return words.length === 0
    ? steps
    : [...steps, { type: 'command', words, assignments: [], input: undefined, pipeline }]
}

function toWord(text: string): Word {
  if (text.startsWith('{') || text.startsWith('@{')) return literal(text)
  if (/^(\(|@[\w(])/.test(text)) return dynamic(text)
  let value = ''
  let expands = false
  for (const [all, hereMark, here, single, doubled, double] of text.matchAll(QUOTED)) {
    const piece = here ?? single ?? double ?? all
    if (single !== undefined || hereMark === "'") value += piece + (doubled ? "'" : '')
    else {
      expands ||= /(?<!`)\$(?!(true|false)$)[\w{(]/i.test(piece)
      value += piece.replace(/`(.)/g, '$1')
    }
  }
  return { value, kind: expands ? 'dynamic' : /[*?]/.test(value) ? 'glob' : 'literal' }
}

/** Finds what a script does besides running commands. */
class TreeReader {
  private source: string
  private commandStarts: Set<number>
  private placed: Placed[]

  constructor(source: string, commandStarts: Set<number>, placed: Placed[]) {
    this.source = source
    this.commandStarts = commandStarts
    this.placed = placed
  }

  visit(node: Node, depth: number): void {
    if (depth > LIMITS.nesting) throw new RangeError('The script is nested too deeply')
    const { type, namedChildren } = node
    if (type === 'command') return this.commandStarts.has(node.startIndex) ? undefined : this.unknown(node)
    if (type === 'invokation_expression') this.invocation(node)
    else if (type === 'assignment_expression') this.assignment(node)
    else if (type === 'foreach_statement') this.assign(namedChildren[0]!, dynamic('$(…)'), namedChildren[0]!)
    else if (type === 'function_name') this.add(node, { type: 'function', name: this.text(node) })
    else if (type === 'redirected_file_name')
      this.add(node, { type: 'redirect', access: 'write', target: toWord(this.text(node)) })
    else if (type === 'type_literal' && /Stream|Writer/i.test(this.text(node))) this.unknown(node)
    else if (!INERT.test(type)) return this.unknown(node)
    // The grammar wraps every operand in one node for each level of precedence.
    for (const child of namedChildren) this.visit(child, namedChildren.length > 1 ? depth + 1 : depth)
  }

  unknown(node: Node): void {
    this.add(node, { type: 'unknown', text: node.parent ? this.text(node) : this.source })
  }

  private add(node: Node, step: Step): void {
    this.placed.push([node.endIndex, step])
  }

  /** A string's placeholder stands at its end, so a node's text reaches back to the token before it. */
  private text(node: Node): string {
    let before: Node | null = node
    while (before && !before.previousSibling) before = before.parent
    const from = node.text.startsWith("'") ? (before?.previousSibling?.endIndex ?? 0) : node.startIndex
    return this.source.slice(from, node.endIndex).trim()
  }

  private invocation(node: Node): void {
    const [receiver, member, list] = node.namedChildren
    if (!receiver || !member) return this.unknown(node)
    const [target, method] = [this.text(receiver), this.text(member)]
    const isStatic = receiver.type === 'type_literal'
    const reads = isStatic ? isReadingStatic(target, method) : isReadingMethod(target, method)
    if (!reads) this.unknown(node)
    const file = list?.firstNamedChild?.firstNamedChild
    if (file && isStatic && /^IO\.File$/i.test(plainTypeName(target)) && !/^(Exists|Get|Copy)/i.test(method)) {
      this.add(node, { type: 'redirect', access: reads ? 'read' : 'write', target: toWord(this.text(file)) })
    }
  }

  private assignment(node: Node): void {
    const [left, operator, right] = node.namedChildren
    const text = this.text(right!)
    const isString = /^\s*''\s*$/.test(right!.text)
    this.assign(left!, operator!.text === '=' && isString ? toWord(text) : dynamic('$(…)'), node)
  }

  private assign(left: Node, value: Word, whole: Node): void {
    const target = this.text(left).replace(/^\[[\w.[\]]+\]\s*(?=\$)/, '')
    const variable = /^\$(?:(?:(env)|script|global|local):)?(\w+)$/i.exec(target)
    if (variable) {
      const exported = variable[1] !== undefined
      const name = exported ? variable[2]!.toUpperCase() : variable[2]!
      this.add(whole, { type: 'assign', name, values: [value], exported })
    } else if (!/^(\$\w+(\[[^\]]*\])*(,\s*)?)+$|^\[(System\.)?Console\]::\w+Encoding$/i.test(target)) {
      // A property may be a file's, such as `IsReadOnly`.
      this.unknown(whole)
    }
  }
}
