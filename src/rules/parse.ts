import { distance } from 'fastest-levenshtein'
import type { Shell } from '../analysis/shell/steps.ts'
import { BUILT_IN_NAMES, builtInTool, canonicalToolName, FILE_TOOLS } from '../analysis/tools.ts'
import { Mistake } from '../mistake.ts'
import { isClaudes, mend, translate } from './claude.ts'
import type { Spelling } from './claude.ts'
import { NoMeaning, parseCommandPattern, splitPattern } from './command-pattern.ts'
import { parseHost } from './domain.ts'
import { hasSyntax, parseLinePattern, parseText } from './line-pattern.ts'
import { parsePathPattern } from './path-pattern.ts'
import type { Pattern, Rule } from './rule.ts'
import { mappingOf, spellingOf, textOf } from './text.ts'
import type { RuleSource, Stance } from './types.ts'

export const CHECKS = '@checks'

/**
 * Reads a rule as written, or its `text` back. Throws a `Mistake` that names it: a `NoMeaning` if an allow list may
 * skip it. With `asSpelled`, it takes no spelling but our own.
 */
export function parseRule(source: RuleSource, stance: Stance = 'allow', asSpelled = false): Rule {
  const mapping = typeof source === 'string' ? mappingOf(source) : source
  try {
    if (mapping.in !== undefined && !/^(~$|~?[\\/]|[a-z]:[\\/])/i.test(mapping.in)) {
      throw new Mistake(({ rules }) => rules.partialWorkspace)
    }
    if (mapping.once && stance === 'allow') throw new Mistake(({ rules }) => rules.onceInAllow)
    const { args, ...match } = parseMatch(mapping.match.trim(), stance, asSpelled)
    const globs = Object.entries({ ...args, ...mapping.args })
    return {
      ...match,
      text: textOf(mapping),
      args: globs.length > 0 ? globs : undefined,
      workspace: mapping.in,
      except: mapping.except?.map(each => parseRule(each, stance === 'allow' ? 'forbid' : 'allow')),
      once: mapping.once,
      reason: mapping.reason,
    }
  } catch (error) {
    if (!(error instanceof Mistake)) throw error
    // Claude Code saves whatever was approved, so its allow lists hold all kinds of scraps.
    const isScrap = error instanceof NoMeaning || /^([A-Z]\w*|mcp__[\w*-]+)\(.*\)$/s.test(mapping.match)
    const Kind = isScrap && typeof source === 'string' ? NoMeaning : Mistake
    throw new Kind(({ rules }, locale) => rules.invalid(JSON.stringify(source), error.in(locale)))
  }
}

function parseMatch(
  text: string,
  stance: Stance,
  asSpelled: boolean,
): Pick<Rule, 'tool' | 'pattern'> & Pick<Spelling, 'args'> {
  if (text === CHECKS && !asSpelled) return { tool: '*', pattern: { kind: 'checks' } }
  const spelling = spellingOf(text)
  const { name, pattern, args } = asSpelled
    ? spelling
    : translate(stance === 'forbid' ? mend(spelling) : spelling, stance)
  const tool = canonicalToolName(name)
  return {
    tool,
    args,
    pattern: pattern === undefined ? undefined : parsePattern(tool, pattern, stance, isClaudes(text)),
  }
}

function parsePattern(name: string, pattern: string, stance: Stance, isPasted: boolean): Pattern {
  const tool = builtInTool(name)
  const takesPath = FILE_TOOLS.has(tool?.kind)
  if (!pattern.startsWith('=')) rejectSlips(pattern, takesPath)
  // The shell's `src/!(gen)/**`, which a .gitignore takes literally.
  if (stance === 'forbid' && /^(?!=)(.*[/ ])?!\(/.test(pattern))
    throw new Mistake(({ rules }) => rules.negated('<path>'))
  if (takesPath && !pattern.startsWith('=sha256:')) return parsePathPattern(pattern, stance)
  if (pattern.startsWith('=')) return { kind: 'exact', key: pattern.slice(1) }
  if (pattern.startsWith('domain:')) return { kind: 'domain', host: parseHost(pattern.slice('domain:'.length)) }
  if (tool?.kind === 'shell') return parseShellPattern(pattern, tool.shell, stance, isPasted)
  const meant = name === 'shell' ? 'bash' : BUILT_IN_NAMES.find(known => distance(name, known) === 1)
  throw new Mistake(({ rules }) => (meant && !tool ? rules.misspeltTool(name, meant) : rules.takesNoPattern(name)))
}

function parseShellPattern(pattern: string, shell: Shell, stance: Stance, isPasted: boolean): Pattern {
  if (pattern === CHECKS) return { kind: 'checks' }
  if (stance === 'forbid' && shell === 'bash' && hasSyntax(pattern)) return parseText(pattern)
  const pieces = splitPattern(pattern, shell)
  const operator = pieces[1]?.after
  if (operator === undefined) return parseCommandPattern(pieces[0]!.words, shell)
  // Of a rule against `a && b`, nobody can tell whether it is meant against `a` alone.
  const isAmbiguous = !isPasted && /^(&&|;|\|\|)$/.test(operator) && !pattern.includes('*')
  if (stance === 'allow' || isAmbiguous) throw new Mistake(({ rules }) => rules.severalCommands(operator, shell))
  return parseLinePattern(pattern, pieces, shell)
}

/** These would load, and then match nothing. */
function rejectSlips(pattern: string, isPath: boolean): void {
  // The pattern of `bash(a), bash(b)`
  if (/^[^('"]*\)[\s,，;；、]*[\w*-]+\(/.test(pattern)) throw new Mistake(({ rules }) => rules.runTogether)
  // `read(".env")` and `bash("git push")`, but not `bash("C:\Program Files\a.exe")`
  if (isPath ? /^(["']).*\1$/.test(pattern) : /^(["'])[\w-]+ [^"']*\1$/.test(pattern)) {
    throw new Mistake(({ rules }) => rules.quoted)
  }
  if (isPath && /, |，/.test(pattern)) throw new Mistake(({ rules }) => rules.severalPaths)
  if (isPath && pattern.endsWith(':*')) throw new Mistake(({ rules }) => rules.prefixOfPath(pattern.slice(0, -2)))
}
