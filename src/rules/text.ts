import { Mistake } from '../mistake.ts'
import type { Spelling } from './claude.ts'
import type { RuleSource } from './types.ts'

// A rule on one line is `tool(pattern) name="glob" in folder`, of which only the tool is needed.

type Mapping = Exclude<RuleSource, string>

const ARGUMENT = / ([^\s=]+)=("(?:[^"\\]|\\.)*")/g
const CONDITIONS = /^((?: [^\s=]+="(?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4})*")*)(?: in ((?:[~\\/]|[a-zA-Z]:).*))?$/
const TOOL_NAME = /^[\w*.:/@-]+$/

export function textOf({ match, args = {}, in: workspace }: Mapping): string {
  const globs = Object.entries(args).map(([name, glob]) => ` ${name}=${JSON.stringify(glob)}`)
  return match.trim() + globs.join('') + (workspace ? ` in ${workspace}` : '')
}

export function mappingOf(source: string): Mapping {
  const text = source.trim()
  const end = endOfMatch(text)
  const [, args, workspace] = CONDITIONS.exec(text.slice(end)) ?? []
  if (args === undefined || /\p{Cc}/u.test(args)) return { match: text }
  const globs = [...args.matchAll(ARGUMENT)].map(([, name, glob]) => [name, JSON.parse(glob!)])
  return { match: text.slice(0, end), args: Object.fromEntries(globs), in: workspace }
}

/** Past the tool's name, or the bracket that closes its pattern. A folder after that may hold brackets too. */
function endOfMatch(text: string): number {
  let depth = 0
  for (const { 0: mark, index } of text.matchAll(/[() ]/g)) {
    if (mark === '(') depth++
    else if (mark === ')') depth--
    if (depth === 0) return mark === ')' ? index + 1 : index
  }
  return text.length
}

/** Takes `tool(pattern)` apart. */
export function spellingOf(text: string): Spelling {
  if (!text) throw new Mistake(({ rules }) => rules.empty)
  if (/[\n\r]/.test(text)) throw new Mistake(({ rules }) => rules.severalLines)
  if (/^[\w*-]+（/.test(text)) throw new Mistake(({ rules }) => rules.wideBrackets)
  if (/^(\*?\.|~?\/|\*\*\/)/.test(text)) throw new Mistake(({ rules }) => rules.isPath(text))
  if (text.startsWith('@')) throw new Mistake(({ rules }) => rules.noSuchGroup)
  const open = text.indexOf('(')
  const name = open < 0 ? text : text.slice(0, open)
  if (!TOOL_NAME.test(name)) throw new Mistake(({ rules }) => (open < 0 ? rules.isCommand(text) : rules.notATool(name)))
  if (open < 0) return { name }
  if (!text.endsWith(')')) throw new Mistake(({ rules }) => rules.unclosedBracket(name))
  const pattern = text.slice(open + 1, -1).trim()
  if (!pattern || pattern === '=') throw new Mistake(({ rules }) => rules.emptyPattern(name))
  return { name, pattern }
}
