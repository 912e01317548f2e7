import { distance } from 'fastest-levenshtein'
import { BUILT_IN_NAMES, builtInTool, canonicalToolName, FILE_TOOLS } from '../analysis/tools.ts'
import type { RuleSource } from './types.ts'
import { parseCommandPattern } from './command-pattern.ts'
import type { CommandPattern } from './command-pattern.ts'
import { parsePathPattern } from './path-pattern.ts'
import type { PathPattern } from './path-pattern.ts'

export interface Rule {
  /** How it is shown, on one line. */
  text: string
  reason?: string
  /** The file that it came from. */
  source?: string
  /** In lower case, with `_` for `-`. It may hold `*`. */
  tool: string
  pattern?: CommandPattern | PathPattern | { kind: 'exact'; key: string }
  args?: [name: string, glob: string][]
  workspace?: string
}

const ARGUMENT = / ([^\s=]+)=("(?:[^"\\]|\\.)*")/g
const WITH_CONDITIONS = /^([^\s(]+(?:\(.*?\))?)((?: [^\s=]+="(?:[^"\\]|\\.)*")*)(?: in (.+))?$/
const TOOL_NAME = /^[\w*.:/@-]+$/

export function parseRule(source: RuleSource): Rule {
  try {
    return typeof source === 'string' ? parseMatch(source) : parseObject(source)
  } catch (error) {
    throw new Error(`Invalid rule ${JSON.stringify(source)}: ${(error as Error).message}`, { cause: error })
  }
}

/** Reads a rule's `text` back, conditions included: a grant may repeat an ask rule that has some. */
export function sourceOf(text: string): RuleSource {
  const [, match, args = '', workspace] = (!text.endsWith(')') && WITH_CONDITIONS.exec(text)) || []
  if (match === undefined) return text
  const globs = [...args.matchAll(ARGUMENT)].map(([, name, glob]) => [name, JSON.parse(glob!)])
  return { match, args: globs.length > 0 ? Object.fromEntries(globs) : undefined, in: workspace }
}

function parseObject(source: Exclude<RuleSource, string>): Rule {
  if (source.in !== undefined && !/^(~$|~?[\\/]|[a-z]:[\\/])/i.test(source.in)) {
    throw new Error('"in" must be a workspace\'s full path, such as ~/work/site')
  }
  const rule = parseMatch(source.match)
  const args = source.args && Object.entries(source.args)
  const conditions = [
    ...(args ?? []).map(([name, glob]) => `${name}=${JSON.stringify(glob)}`),
    ...(source.in ? [`in ${source.in}`] : []),
  ]
  return { ...rule, text: [rule.text, ...conditions].join(' '), args, workspace: source.in, reason: source.reason }
}

function parseMatch(source: string): Rule {
  const text = source.trim()
  if (!text) throw new Error('it is empty; write a tool or tool(pattern), such as bash(git push *)')
  if (/[\n\r]/.test(text)) throw new Error('it has several lines; write one rule for each command')
  if (/^[\w*-]+（/.test(text)) throw new Error('its brackets are full-width; write ( and )')
  if (/^(\*?\.|~?\/)/.test(text)) throw new Error(`it is a path; write read(${text}) or write(${text})`)
  const open = text.indexOf('(')
  const name = open < 0 ? text : text.slice(0, open)
  if (!TOOL_NAME.test(name)) {
    const fix =
      open < 0 ? `for a command, write bash(${text})` : 'write tool(pattern), with no space before the bracket'
    throw new Error(`"${name}" is not a tool's name; ${fix}`)
  }
  const tool = canonicalToolName(name)
  if (open < 0) return { text, tool }
  if (!text.endsWith(')')) throw new Error(`it must end with a closing bracket, as in ${name}(pattern)`)
  const pattern = text.slice(open + 1, -1).trim()
  if (!pattern || pattern === '=') throw new Error(`its pattern is empty; for every call of the tool, write ${name}`)
  return { text, tool, pattern: parsePattern(tool, pattern) }
}

function parsePattern(name: string, pattern: string): Rule['pattern'] {
  const tool = builtInTool(name)
  if (!pattern.startsWith('=')) rejectSlips(pattern, FILE_TOOLS.has(tool?.kind))
  if (FILE_TOOLS.has(tool?.kind) && !pattern.startsWith('=sha256:')) {
    return parsePathPattern(pattern)
  }
  if (pattern.startsWith('=')) return { kind: 'exact', key: pattern.slice(1) }
  if (tool?.kind === 'shell') return parseCommandPattern(pattern, tool.shell)
  const meant = name === 'shell' ? 'bash' : BUILT_IN_NAMES.find(known => distance(name, known) === 1)
  const fix =
    meant && !tool
      ? `did you mean ${meant}?`
      : `to match an argument, write { match: ${name}, args: { <name>: <glob> } }`
  throw new Error(`only bash, pwsh, read and write take a pattern; ${fix}`)
}

/** These would load, and then match nothing. */
function rejectSlips(pattern: string, isPath: boolean): void {
  if (/^[^('"]*\)[\s,，;；、]*[\w*-]+\(/.test(pattern)) {
    throw new Error('it is two rules run together; part them with a comma, or start each line with "- "')
  }
  if (isPath ? /^(["']).*\1$/.test(pattern) : /^(["'])[\w-]+ [^"']*\1$/.test(pattern)) {
    throw new Error('its pattern is in quotes; put them around the whole rule, or leave them out')
  }
  if (isPath && /, |，/.test(pattern)) throw new Error('it lists several paths; write one rule for each')
}
