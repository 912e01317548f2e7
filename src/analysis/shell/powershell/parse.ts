import { LIMITS } from '../../limits.ts'
import { identify } from '../../programs/catalog.ts'
import { literal, UNKNOWN } from '../steps.ts'
import type { Step, Word } from '../steps.ts'
import { nest } from './blocks.ts'
import type { Placed } from './blocks.ts'
import { PowerShellNotLoaded, withTree } from './grammar.ts'
import { scan } from './scan.ts'
import type { ScannedCommand, Span } from './scan.ts'
import { TreeReader } from './tree.ts'
import { toWord, valuesIn } from './words.ts'

/** Commands in a row, which leave the grammar nothing to read. */
const ONLY_COMMANDS = /^[x\s;|&]*$|^[$@]?\([x\s;|&]*\)(\.(fullname|path))?$/
/** A string on its own, as in `{ 'a' }`. */
const ONLY_TEXT = /^\s*''\s*$/

/** `isValue`: the script is an argument, so what it evaluates to matters. */
export function parsePowerShell(source: string, depth = 0, isValue = false): Step[] {
  if (depth > LIMITS.launches || source.length > LIMITS.length) throw new RangeError('The script is too large')
  const { skeleton, commands, embedded } = scan(source)
  if (embedded.length > LIMITS.blocks || skeleton.replace(/\s+/g, '').length > LIMITS.expressionLength) {
    throw new RangeError('The script is too complex')
  }
  const inner = new Map(embedded.map(span => [span, embeddedStep(source.slice(span.from, span.to), depth + 1)]))
  const placed: Placed[] = []
  for (const command of commands) {
    const own = embedded.filter(({ from, to }) => from >= command.from && to <= command.to)
    placed.push(
      ...placeCommand(
        command,
        own.map(span => inner.get(span)!),
        source,
        skeleton,
      ),
    )
    for (const span of own) inner.delete(span)
  }
  for (const [span, step] of inner) placed.push({ ...span, steps: [step] })
  if (ONLY_COMMANDS.test(skeleton)) return nest(placed, [])

  const reader = new TreeReader(source, new Set(commands.map(({ from }) => from)), placed)
  try {
    if (!ONLY_TEXT.test(skeleton))
      withTree(skeleton, root => (root.hasError ? reader.unknown(root) : reader.visit(root, 0)))
  } catch (error) {
    if (error instanceof PowerShellNotLoaded) throw error
    return [...nest(placed, []), { type: 'unknown', text: source, tooLarge: true }]
  }
  const steps = nest(placed, reader.blocks)
  if (!isValue) return steps
  return [
    {
      type: 'with',
      setup: steps,
      steps: [{ type: 'value', words: commands.length > 0 ? [UNKNOWN] : valuesIn(source) }],
    },
  ]
}

/** A block may run for each item that is piped in. Any other code among the arguments is there for its value. */
function embeddedStep(code: string, depth: number): Step {
  if (!code.startsWith('{')) return { type: 'capture', text: code, steps: parsePowerShell(code, depth, true) }
  return {
    type: 'loop',
    steps: [{ type: 'assign', name: '_', values: 'input' }, ...parsePowerShell(code.slice(1, -1), depth)],
  }
}

function placeCommand(command: ScannedCommand, embedded: Step[], source: string, skeleton: string): Placed[] {
  const { from, pipelineFrom } = command
  // The grammar sees only its placeholder, which is one character long.
  const to = from + 1
  const { words, redirects } = readTokens(command.tokens, source)
  const pipeline = pipelineFrom === undefined ? undefined : source.slice(pipelineFrom, command.to)
  const own: Step[] = words.length === 0 ? [] : [{ type: 'command', words, assignments: [], pipeline }]
  // `(Get-Item a).FullName` is a word that starts with `(Get-Item a)`, and stands for the same path.
  const captures = embedded.map(step =>
    step.type === 'capture' ? { ...step, text: withoutProperty(step.text) } : step,
  )
  const setup = [...captures, ...redirects]
  const steps: Step[] = setup.length > 0 ? [{ type: 'with', setup, steps: own }] : own
  if (pipelineFrom === undefined) {
    const after = /(&&|\|\|)\s*$/.exec(skeleton.slice(Math.max(0, from - 40), from))?.[1] as Placed['after']
    return [{ from, to, steps, after }]
  }
  const before = skeleton.lastIndexOf('|', from)
  if (command.followsCommand) return [{ from, to, steps, after: '|' }]
  // The pipeline starts with an expression, which may be the right side of an assignment.
  const head = source.slice(pipelineFrom, before).replace(/^\$[\w:]+\s*=/, '')
  return [{ from, to, steps: [{ type: 'pipe', stages: [[{ type: 'value', words: valuesIn(head) }], steps] }] }]
}

const withoutProperty = (text: string): string => text.replace(/(?<=\))\.(FullName|Path)$/i, '')

function readTokens(tokens: Span[], source: string): { words: Word[]; redirects: Step[] } {
  const redirects: Step[] = []
  const words: Word[] = []
  let isCmdlet = false
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!
    const text = withoutProperty(source.slice(token.from, token.to))
    if (/^[1-6*]?>/.test(text)) {
      const next = text.includes('&') ? undefined : tokens[++at]
      const target = next && toWord(source.slice(next.from, next.to))
      const [replaces, isOutput] = [!text.endsWith('>>'), /^[1*]?>/.test(text)]
      if (target) redirects.push({ type: 'redirect', access: 'write', target, replaces, isOutput })
    } else if (words.length === 0) {
      if (text.startsWith('{')) break
      words.push(text === '?' ? literal(text) : toWord(text))
      isCmdlet = identify(words[0]!.value, 'pwsh').syntax.style === 'cmdlet'
    } else if (!isCmdlet && source[token.from - 1] === ',' && tokens[at - 1]!.to === token.from - 1) {
      // To a cmdlet `a,b` is a list, and to a program it is one word.
      const [left, right] = [words.pop()!, toWord(text)]
      words.push({ value: `${left.value},${right.value}`, kind: left.kind === 'literal' ? right.kind : left.kind })
    } else if (source.slice(tokens[at - 1]!.to, token.from).includes(','))
      words.push({ ...toWord(text), continues: true })
    else words.push(toWord(text))
  }
  return { words, redirects }
}
