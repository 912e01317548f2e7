import type { Analysis } from '../analyze.ts'
import { filePart, locate } from '../locations.ts'
import type { CommandPart, Part } from '../parts.ts'
import { Invocation } from '../programs/invocation.ts'
import { literal } from '../shell/steps.ts'
import type { Shell } from '../shell/steps.ts'
import { matchesWildcard } from '../wildcard.ts'
import { outlineMatches } from './catch.ts'
import type { Catch } from './catch.ts'
import { outline } from './outline.ts'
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
  if (part.kind === 'unknown') return inCode(part.text)
  if (part.kind !== 'command' || !part.changes) return []
  const { words, identity, row } = part.invocation
  if (part.hidden === '' && row.program.shell) return rules.allCommands.map(({ rule }) => rule)
  if (part.hidden !== undefined) return inCode(part.hidden || (part.step.pipeline ?? ''))
  if (part.opaque) return behindVariables(part, rules)
  if (identity.origin === 'known' && !row.isUnlisted) return []
  return commandsIn(words.slice(1).flatMap(word => word.value.split(SEPARATORS)), part.shell, rules)
}

function commandsIn(tokens: string[], shell: Shell, rules: RuleSet): Rule[] {
  const found = new Set<Rule>()
  let looks = 0
  for (let at = 0; at < tokens.length && rules.commands.size > 0; at++) {
    const name = tokens[at]!.slice(tokens[at]!.lastIndexOf('/') + 1)
    if (!rules.programs.has(name.toLowerCase())) continue
    if (++looks > MAX_LOOKS) return rules.allCommands.map(({ rule }) => rule)
    const command = outline(new Invocation(tokens.slice(at, at + WINDOW).filter(Boolean).map(literal), shell), shell)
    for (const { rule, pattern } of rules.commands.find([command.family, ...command.operands.map(({ value }) => value)])) {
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
      const [location] = locate(filePart('implied', 'unknown', literal(text), { directory: analysis.start }), analysis.place)
      if (++looks > MAX_LOOKS) return [rule]
      if (pathCatches(pattern, location!, analysis.place)) found.add(rule)
    }
  }
  return [...found]
}

/** A command whose name or subcommand is a variable. */
function behindVariables({ invocation, variables, directory, shell }: CommandPart, rules: RuleSet): Rule[] {
  const [name, ...rest] = invocation.words
  const names = variables!.expand(name!, directory.path)
  const restValues = rest.map(word => word.value)
  const spelledOut = names.flatMap(({ value }) => commandsIn([...value.split(SEPARATORS), ...restValues], shell, rules))
  const isUnknown = name!.kind !== 'literal' && names.some(({ kind, value }) => kind !== 'literal' && !/\/[\w.-]+$/.test(value))
  const possible = rules.allCommands.filter(({ pattern }) => {
    if (isUnknown && rest.every(word => word.kind === 'dynamic')) return true
    const words = isUnknown ? [literal(pattern.words[0]!), ...rest] : invocation.words
    if (!isUnknown && !matchesWildcard(pattern.outline.family, invocation.identity.family)) return false
    const command = outline(new Invocation(words, shell), shell)
    const operands = command.operands.map((operand, at) => (operand.dynamic && pattern.outline.operands[at]) || operand)
    return outlineMatches({ ...pattern, open: true }, { ...command, operands })
  })
  return [...spelledOut, ...possible.map(({ rule }) => rule)]
}
