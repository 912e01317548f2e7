import { LIMITS } from '../limits.ts'
import { withoutStrings } from '../programs/hazards/code.ts'
import { dynamic, literal } from '../shell/steps.ts'
import type { Word } from '../shell/steps.ts'
import { concat } from '../shell/variables.ts'

/** The strings, home folders and variables that a path is made of, but not the functions that join them. */
const PIECE = /"(\d+)"|(home(?:dir)?\(\))|(?<![\w.])(?<!Join-)(?!glob |Join-Path)([$\w.]+)(?![\w.("])/g
/** `"0"` or `Path("0")`, to the end of a statement. */
const ONE_STRING = /^\s*(?:Path\()?r?"(\d+)"\)?[ \t]*(;|\n|$)/
/** `["0", "1"]` or `("0", "1")`, with nothing added to it. */
const STRINGS = /^\s*[[(]((?:\s*"\d+"\s*,?){1,100})\s*[\])](?! *[+.[])/
/** `glob.glob("0")`, `fs.globSync("0")` or `Path("0").rglob("1")`. */
const GLOB_CALL = /^\s*(?:(?:pathlib\.)?Path\((?:"(\d+)")?\)|\w+)?\.?(r)?i?glob(?:Sync)?\("(\d+)"[,)]/
/** Enough of an expression for any of those. */
const EXPRESSION_LENGTH = 2000

/** Works out the paths that expressions in inline code stand for. Its strings are numbered, as in `open("0", "1")`. */
export class CodePaths {
  readonly code: string
  readonly text: (index: string | undefined) => string

  constructor(source: string) {
    ;({ code: this.code, text: this.text } = withoutStrings(source))
  }

  /** One that stays `dynamic` depends on something that the code doesn't spell out. */
  of(expression: string): Word[] {
    const joint = literal(expression.includes('+') ? '' : '/')
    let words: Word[] = []
    for (const [, index, home, name] of expression.matchAll(PIECE)) {
      const values = name ? this.valuesOf(name) : [literal(home ? '~' : this.text(index))]
      words = words.length === 0 ? values : words.flatMap(word => values.map(value => concat(word, joint, value)))
      if (words.length > LIMITS.expansions) words = [dynamic('${…}')]
    }
    return (words.length > 0 ? words : [literal('')]).map(word => {
      const value = word.value.replace(/(?<!\$)\{/g, '${').replace(/^\$PWD\b/, '.')
      if (value === '' || value.includes('$')) return dynamic(value || '${…}')
      // Perl's `unlink glob "*.tmp"`.
      return { value, kind: /^glob\b/.test(expression) ? 'glob' : word.kind }
    })
  }

  /** A variable counts as the string that it is given, or as each of those in its loop, if that happens only once. */
  private valuesOf(name: string): Word[] {
    if (name === '$PWD') return [literal('.')]
    const [given, looped] = [
      this.assignedTo(name),
      this.after(String.raw`\bfor ?\(?(?:const |let |var )?${escaped(name)} (?:in|of) `),
    ]
    const index = ONE_STRING.exec(given[0] ?? '')?.[1]
    const values = looped[0] ? this.itemsOf(looped[0]) : index && [literal(this.text(index))]
    return (given.length + looped.length === 1 && values) || [dynamic(`\${${name.replace('$', '')}}`)]
  }

  private itemsOf(expression: string): Word[] | undefined {
    const list = /^\w+(?=\s*[:)\]\n])/.exec(expression)?.[0]
    const [source = '', ...others] = list ? this.assignedTo(list) : [expression]
    if (others.length > 0 || (list && this.after(String.raw`\b${list}(\.\w+\(| ?\+=)`).length > 0)) return undefined
    const [, folder, recurses, pattern] = GLOB_CALL.exec(source) ?? []
    if (!pattern)
      return STRINGS.exec(source)?.[1]!
        .match(/\d+/g)!
        .map(index => literal(this.text(index)))
    return [
      { value: `${folder ? `${this.text(folder)}/` : ''}${recurses ? '**/' : ''}${this.text(pattern)}`, kind: 'glob' },
    ]
  }

  private assignedTo(name: string): string[] {
    return this.after(String.raw`(?<![\w.])${escaped(name)}\s*=(?!=)`)
  }

  /** The code that follows each of a pattern's first two matches. */
  private after(pattern: string): string[] {
    const matches = this.code.matchAll(new RegExp(pattern, 'g')).take(2)
    return Array.from(matches, ({ 0: lead, index }) => this.code.slice(index + lead.length).slice(0, EXPRESSION_LENGTH))
  }
}

const escaped = (name: string): string => name.replace(/[$.]/g, '\\$&')
