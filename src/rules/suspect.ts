import type { Analysis } from '../analysis/analyze.ts'
import { filePart, locate } from '../analysis/locations.ts'
import type { CommandPart, Part } from '../analysis/parts.ts'
import { Invocation } from '../analysis/programs/invocation.ts'
import { literal } from '../analysis/shell/steps.ts'
import type { Shell, Word } from '../analysis/shell/steps.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import { outlineMatches } from './catch.ts'
import type { Catch } from './catch.ts'
import type { CommandPattern } from './command-pattern.ts'
import { keysOf, outline } from './outline.ts'
import type { Rule } from './parse.ts'
import { pathCatches } from './path-pattern.ts'
import { conditionsHold } from './sets.ts'
import type { RuleSet } from './sets.ts'

const SEPARATORS = /[\s"'`,;|&()[\]{}<>]+/
/** How far after a program's name its arguments are looked for. */
const WINDOW = 12
/** Past this many looks, the text counts as matching. */
const MAX_LOOKS = 2000

/** The rules that may match what a call hides: in inline code, behind an unknown wrapper or in a variable. */
export function suspects(analysis: Analysis, rules: RuleSet): Catch[] {
  const found: Catch[] = []
  if (rules.commands.size + rules.paths.size === 0) return found
  for (const part of analysis.parts) {
    for (const rule of suspectedRules(part, analysis, rules)) {
      if (conditionsHold(rule, analysis)) found.push({ rule, part, certain: false })
    }
  }
  return found
}

function suspectedRules(part: Part, analysis: Analysis, rules: RuleSet): Rule[] {
  const inCode = (text: string): Rule[] => [
    ...commandsIn(text.split(SEPARATORS), analysis.shell ?? 'bash', rules),
    ...pathsIn(text, analysis, rules),
  ]
  // When any rule could match, one is enough to ask.
  const anyOf = (test: (pattern: CommandPattern) => boolean): Rule[] => {
    const filed = rules.allCommands.find(({ rule, pattern }) => test(pattern) && conditionsHold(rule, analysis))
    return filed ? [filed.rule] : []
  }
  if (part.kind === 'unknown') return inCode(part.text)
  if (part.kind !== 'command' || !part.changes) return []
  const { words, identity, program, syntax } = part.invocation
  if (part.hidden === '' && program.shell) return anyOf(() => true)
  if (part.hidden !== undefined) return inCode(part.hidden || (part.step.pipeline ?? ''))
  if (part.opaque) return [...inVariables(part, rules), ...anyOf(couldBecome(part))]
  if (identity.origin === 'known' && !syntax.isUnlisted) return []
  // Its own name counts only before a subcommand with spaces in it, which came from a variable.
  const skipped = words[1]?.value.includes(' ') ? 0 : 1
  const tokens = words.slice(skipped).flatMap(word => word.value.split(SEPARATORS))
  return commandsIn(tokens, part.shell, rules)
}

function commandsIn(tokens: string[], shell: Shell, rules: RuleSet): Rule[] {
  const found = new Set<Rule>()
  let looks = 0
  for (let at = 0; at < tokens.length && rules.commands.size > 0; at++) {
    const name = tokens[at]!.slice(tokens[at]!.lastIndexOf('/') + 1)
    if (!name || !rules.programs.has(name.toLowerCase())) continue
    if (++looks > MAX_LOOKS) return rules.allCommands.map(({ rule }) => rule)
    const command = outline(
      new Invocation(
        tokens
          .slice(at, at + WINDOW)
          .filter(Boolean)
          .map(literal),
        shell,
      ),
      shell,
    )
    for (const { rule, pattern } of rules.commands.find(keysOf(command))) {
      if (outlineMatches({ ...pattern, open: true }, command, shell === 'pwsh')) found.add(rule)
    }
  }
  return [...found]
}

/** Only quoted text is taken for a path, since `process.env` or a bare `secrets` is code. */
function pathsIn(code: string, analysis: Analysis, rules: RuleSet): Rule[] {
  if (rules.paths.size === 0) return []
  const found = new Set<Rule>()
  const quoted = new Set(code.match(/(?<=["'`])[^\s"'`]{1,300}(?=["'`])/g))
  let looks = 0
  for (const text of quoted) {
    for (const { rule, pattern } of rules.paths.find(text.split(/[\\/]/))) {
      const [location] = locate(
        filePart('implied', 'unknown', literal(text), { directory: analysis.start }, analysis.place),
        analysis.place,
      )
      if (++looks > MAX_LOOKS) return [rule]
      if (pathCatches(pattern, location!, analysis.place)) found.add(rule)
    }
  }
  return [...found]
}

/** What a command's name is known to expand to. */
function inVariables({ invocation, names, shell }: CommandPart, rules: RuleSet): Rule[] {
  const rest = invocation.words.slice(1)
  const given = rest.slice(0, WINDOW).map(word => word.value)
  return names.flatMap(({ value }) => commandsIn([...value.split(SEPARATORS), ...given], shell, rules))
}

/** A test for the patterns that a command would match if its unknown name or subcommand were the right one. */
function couldBecome({ invocation, names, shell }: CommandPart): (pattern: CommandPattern) => boolean {
  const rest = invocation.words.slice(1, WINDOW)
  const isUnknown = ({ kind, value }: Word): boolean => kind !== 'literal' && !/\/[\w.-]+$/.test(value)
  const anyProgram = names.some(isUnknown)
  if (anyProgram && rest.every(word => word.kind === 'dynamic')) return () => true
  const spelled = new Set(rest.map(word => word.value))
  const hasVariable = rest.some(word => word.kind === 'dynamic')
  return pattern => {
    if (!anyProgram && !matchesWildcard(pattern.outline.family, invocation.identity.family)) return false
    const next = pattern.words[1]
    if (next !== undefined && !hasVariable && !spelled.has(next) && !/^-|\*/.test(next)) return false
    const command = outline(new Invocation([literal(pattern.words[0]!), ...rest], shell), shell)
    const operands = command.operands.map((operand, at) => (operand.dynamic && pattern.outline.operands[at]) || operand)
    return outlineMatches({ ...pattern, open: true }, { ...command, operands })
  }
}
