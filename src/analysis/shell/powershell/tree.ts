import type { Node } from 'web-tree-sitter'
import { LIMITS } from '../../limits.ts'
import { anyName } from '../../names.ts'
import { dynamic, maybe, UNKNOWN } from '../steps.ts'
import type { Step } from '../steps.ts'
import { variableKey } from '../variables.ts'
import type { Block, Placed } from './blocks.ts'
import { isReadingMethod, isReadingStatic, plainTypeName } from './members.ts'
import { toWord, valuesIn } from './words.ts'

/** Kinds of node that do nothing by themselves. Any other is not understood. */
const INERT = anyName(String.raw`
  program comment pipeline\w* statement_\w+ script_\w+ named_block\w* block_name param\w+ attribute\w* function_\w+
  (if|for|while|do|try|switch|empty|flow_control)_\w+ else\w+ catch_\w+ finally_clause \w+_expression \w+_operator
  argument_\w+ hash_\w+ \w+_literal \w+_characters (braced_)?variable member_\w+ simple_name element_access type_\w+
  array_type_name generic_type\w+ dimension redirections? command_argument_sep generic_token`)

/** In a skeleton, a pipeline whose output is a whole value: `x | x`, `@(x)` or `(x).fullname`. */
const ONLY_A_PIPELINE = /^[\s@$(]*x[x\s|]*(\)(\.(fullname|path))?)?\s*$/
const OUTPUT = dynamic('$(output)')
/** `(Resolve-Path a)`, since .NET doesn't start a path from the shell's folder. */
const RESOLVED = /^\((?:Resolve|Convert)-Path (\S+)\)$/i
/** `switch -Regex -File a { … }` goes through a file's lines. */
const SWITCHED_FILE = /^switch [^{(]{0,100}-File (\S+)/i
/** `(Get-Item -Force a)`, before `.OpenText()`. */
const ITEM = /^\((?:Get-Item|gi)(?: -\w+)* ([^\s)]+)/i
const LOOPS = anyName('(for|foreach|while|do)_statement script_block_expression')

/** Finds what a script does besides running commands. */
export class TreeReader {
  readonly blocks: Block[] = []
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
    else if (type === 'assignment_expression')
      this.assign(namedChildren[0]!, namedChildren[2]!, this.text(namedChildren[1]!) === '=')
    else if (type === 'function_statement') this.define(node)
    else if (type === 'statement_block') this.block(node, steps => [maybe(steps)])
    else if (/^(pre|post)_(in|de)crement/.test(type)) this.assign(namedChildren[0]!, node, false)
    else if (LOOPS.test(type)) this.loop(node)
    else if (type === 'redirected_file_name')
      this.add(node, {
        type: 'redirect',
        access: 'write',
        target: toWord(this.text(node)),
        replaces: !node.parent!.text.includes('>>'),
      })
    else if (type === 'switch_statement') this.reads(node, SWITCHED_FILE.exec(this.text(node))?.[1])
    else if (type === 'type_literal' && /Stream|Writer/i.test(this.text(node))) this.unknown(node)
    else if (!INERT.test(type)) return this.unknown(node)
    // The grammar wraps every operand in one node for each level of precedence.
    for (const child of namedChildren) this.visit(child, namedChildren.length > 1 ? depth + 1 : depth)
  }

  unknown(node: Node): void {
    this.add(node, { type: 'unknown', text: node.parent ? this.text(node) : this.source })
  }

  private add(node: Node, step: Step): void {
    this.placed.push({ from: node.startIndex, to: node.endIndex, steps: [step] })
  }

  private reads(node: Node, file: string | undefined): void {
    if (file) this.add(node, { type: 'redirect', access: 'read', target: toWord(file) })
  }

  private block(node: Node, wrap: Block['wrap']): void {
    this.blocks.push({ from: this.start(node), to: node.endIndex, wrap })
  }

  private loop(node: Node): void {
    const [variable, list, body] = node.type === 'foreach_statement' ? node.namedChildren : []
    if (variable && list && body) this.assign(variable, list, true, true)
    this.blocks.push({
      from: body ? list!.endIndex : node.startIndex,
      to: node.endIndex,
      wrap: steps => [{ type: 'loop', steps }],
    })
  }

  private define(node: Node): void {
    const name = this.text(node.namedChildren[0]!)
    const parameters = node
      .descendantsOfType('script_parameter')
      .map(each => each.descendantsOfType('variable').map(variable => this.text(variable).slice(1)))
      .flatMap(names => names.slice(0, 1))
    this.block(node, steps => [{ type: 'function', name, parameters, steps }])
  }

  /** A string's placeholder stands at its end, so a node's text reaches back to the token before it. */
  private start(node: Node): number {
    if (!node.text.startsWith("'")) return node.startIndex
    let before: Node | null = node
    while (before && !before.previousSibling) before = before.parent
    return before?.previousSibling?.endIndex ?? 0
  }

  private text(node: Node): string {
    return this.source.slice(this.start(node), node.endIndex).trim()
  }

  private invocation(node: Node): void {
    const [receiver, member, list] = node.namedChildren
    if (!receiver || !member) return this.unknown(node)
    const [target, method] = [this.text(receiver), this.text(member)]
    const isStatic = receiver.type === 'type_literal'
    const reads = isStatic ? isReadingStatic(target, method) : isReadingMethod(target, method)
    if (!reads) this.unknown(node)
    if (/^Open(Text|Read)$/i.test(method)) this.reads(node, ITEM.exec(target)?.[1])
    const file = list?.firstNamedChild?.firstNamedChild
    if (file && isStatic && /^IO\.File$/i.test(plainTypeName(target)) && !/^(Exists|Get|Copy)/i.test(method)) {
      this.add(node, {
        type: 'redirect',
        access: reads ? 'read' : 'write',
        target: toWord(this.text(file).replace(RESOLVED, '$1')),
        replaces: /^(Write|Create)/i.test(method),
      })
    }
  }

  /** `isPlain`: the variable gets the right side's value, and not what an operator such as `+=` makes of it. */
  private assign(left: Node, right: Node, isPlain: boolean, each = false): void {
    const target = this.text(left).replace(/^\[[\w.[\]]+\]\s*(?=\$)/, '')
    const variable = /^\$((?:(env|script|global|local):)?\w+)$/i.exec(target)
    if (variable) {
      const [name, exported] = [variableKey(variable[1]!, 'pwsh'), variable[2]?.toLowerCase() === 'env']
      const isOutput = isPlain && ONLY_A_PIPELINE.test(right.text)
      const values = isOutput ? [OUTPUT] : isPlain ? valuesIn(this.text(right)) : [UNKNOWN]
      this.block(right, steps => {
        const setup: Step[] = isOutput ? [{ type: 'capture', text: OUTPUT.value, steps }] : steps
        return [{ type: 'with', setup, steps: [{ type: 'assign', name, values, exported, each }] }]
      })
    } else if (!/^(\$\w+(\[[^\]]*\])*(,\s*)?)+$|^\[(System\.)?Console\]::\w+Encoding$/i.test(target)) {
      // A property may be a file's, such as `IsReadOnly`.
      this.unknown(left.parent!)
    }
  }
}
