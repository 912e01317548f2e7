import type { Analysis } from '../analysis/facts.ts'
import type { CommandPart, Part } from '../analysis/parts.ts'
import { resolve } from '../analysis/paths.ts'
import { Invocation } from '../analysis/programs/invocation.ts'
import { literal } from '../analysis/shell/steps.ts'
import type { Shell, Word } from '../analysis/shell/steps.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import { outlineMatches, outlinesOf } from './catch-command.ts'
import { pathCatches } from './catch-file.ts'
import type { CommandPattern } from './command-pattern.ts'
import { conditionsHold } from './conditions.ts'
import { keysOf, outline } from './outline.ts'
import type { Catch, Rule } from './rule.ts'
import type { RuleSet } from './sets.ts'

const SEPARATORS = /[\s"'`,;|&()[\]{}<>]+/
/** How far after a program's name its arguments are looked for. */
const WINDOW = 12
/** Past this many looks, the text counts as matching. */
const MAX_LOOKS = 2000

/** The rules that may match what a call hides: in inline code, behind an unknown wrapper or in a variable. */
export function suspects(analysis: Analysis, rules: RuleSet): Catch[] {
  if (rules.size === rules.tools.size) return []
  const unread = analysis.tooLarge && rules.rules.find(rule => rule.pattern && conditionsHold(rule, analysis, 'forbid'))
  // No grant could say what the rest of such a call does.
  if (unread) return [{ rule: { ...unread, once: true, except: undefined }, part: analysis.parts[0]!, certain: false }]
  return analysis.parts.flatMap(part =>
    [...suspectedRules(part, analysis, rules), ...inArguments(part, analysis, rules)].map(rule => ({
      rule,
      part,
      certain: false,
    })),
  )
}

/** The patterns that a command matches if its variables hold the right words, as `git push origin $branch` may. */
function inArguments(part: Part, { place }: Analysis, rules: RuleSet): Rule[] {
  if (part.kind !== 'command' || !(part.spelledOut ?? part.invocation).words.some(word => word.kind === 'dynamic'))
    return []
  const { subcommands, syntax } = part.invocation
  return outlinesOf(part, place).flatMap(command => {
    const key = subcommands.length > 0 ? `${command.family} ${command.operands[0]?.value}` : command.family
    return (rules.programs.get(key.toLowerCase()) ?? []).filter(
      ({ pattern }) =>
        pattern.assignments.length === 0 &&
        outlineMatches(pattern.outline, command, { isCmdlet: syntax.style === 'cmdlet', guesses: true }),
    )
  })
}

function suspectedRules(part: Part, analysis: Analysis, rules: RuleSet): Rule[] {
  const inCode = (text: string): Rule[] => [
    ...commandsIn(text.split(SEPARATORS), analysis.shell ?? 'bash', rules),
    ...pathsIn(text, analysis, rules),
  ]
  // When any rule could match, one is enough to ask.
  const anyOf = (test: (pattern: CommandPattern) => boolean): Rule[] => {
    const found = rules.commands.items.find(rule => test(rule.pattern) && conditionsHold(rule, analysis, 'forbid'))
    return found ? [found] : []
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
    if (++looks > MAX_LOOKS) return rules.commands.items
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
    for (const rule of rules.commands.find(keysOf(command))) {
      if (outlineMatches(rule.pattern.outline, command, { isCmdlet: shell === 'pwsh' })) found.add(rule)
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
    for (const rule of rules.paths.find(text.split(/[\\/]/))) {
      const path = resolve(analysis.start.path, text, analysis.place)
      if (++looks > MAX_LOOKS) return [rule]
      if (pathCatches(rule, { path, real: path }, analysis)) found.add(rule)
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
    return outlineMatches(pattern.outline, { ...command, operands })
  }
}
