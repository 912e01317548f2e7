import type * as Syntax from 'unbash'
import { LIMITS } from '../limits.ts'
import { expandBraces } from './braces.ts'
import { literal } from './steps.ts'
import type { Word } from './steps.ts'

const NEEDS_PARTS = /["'`$\\*?[{(]/
const UNQUOTED_EXPANSIONS = new Set(['SimpleExpansion', 'ParameterExpansion', 'CommandExpansion'])

/** Reads bash's words, and hands the commands inside them to `visit`. */
export abstract class WordReader {
  private nodes = 0

  abstract visit(node: Syntax.SyntaxNode): void

  protected count(nodes: number): void {
    if ((this.nodes += nodes) > LIMITS.nodes) throw new RangeError('The command is too complex')
  }

  protected words(nodes: readonly Syntax.Word[]): Word[] {
    const words: Word[] = []
    for (const node of nodes) this.addWord(node, words)
    return words
  }

  protected addWord(node: Syntax.Word, words: Word[]): void {
    const word = this.word(node)
    if (word.value.includes('{') && node.parts?.some(part => part.type === 'BraceExpansion')) {
      const expanded = expandBraces(word)
      this.count(expanded.length)
      words.push(...expanded)
    } else words.push(word)
  }

  protected word(node: Syntax.Word): Word {
    this.count(1)
    if (!NEEDS_PARTS.test(node.text)) return literal(node.text)
    const { value, parts = [] } = node
    const kind = this.kindOf(parts)
    return parts.some(part => UNQUOTED_EXPANSIONS.has(part.type)) ? { value, kind, splits: true } : { value, kind }
  }

  /** Also reads the commands inside the parts. */
  protected kindOf(parts: readonly Syntax.WordPart[]): Word['kind'] {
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
      case 'SimpleExpansion':
        return 'dynamic'
      default:
        this.visit(part)
        return 'dynamic'
    }
  }
}
