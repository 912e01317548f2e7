import type { Analysis } from '../analysis/analyze.ts'
import type { CommandPart, FilePart, Part } from '../analysis/parts.ts'
import { below, slashed } from '../analysis/paths.ts'
import type { Flag } from '../analysis/programs/arguments.ts'
import { spellAssignment } from '../analysis/shell/environment.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import type { CommandPattern } from './command-pattern.ts'
import { callText, commandText, exactKey } from './exact.ts'
import { keysOf, outline, plainArgument } from './outline.ts'
import type { Operand, Outline } from './outline.ts'
import type { Rule } from './parse.ts'
import { pathCatches, pathLiesBelow } from './path-pattern.ts'
import { conditionsHold } from './sets.ts'
import type { RuleSet } from './sets.ts'

/** A deny or ask rule, and the part of a call that it matches. */
export interface Catch {
  rule: Rule
  part: Part
  /** False when the part can't be read well enough to tell. */
  certain: boolean
}

/** Matches as a rule that forbids must: one part is enough, however it is spelled. */
export function catches(analysis: Analysis, rules: RuleSet): Catch[] {
  const found: Catch[] = []
  if (rules.size === 0) return found
  for (const { rule } of rules.forTool(analysis)) {
    for (const part of mainParts(analysis)) found.push({ rule, part, certain: true })
  }
  if (rules.exact.size > 0) catchExact(analysis, rules, found)
  if (rules.commands.size > 0) {
    for (const part of analysis.parts) if (part.kind === 'command') catchCommand(part, rules, found)
  }
  if (rules.paths.size > 0) for (const file of analysis.files) catchFile(file, analysis, rules, found)
  return found.length > 0 ? found.filter(({ rule }) => conditionsHold(rule, analysis)) : found
}

/** The parts that stand for a call as a whole: its changes, or else its reads. */
function mainParts({ parts, counts }: Analysis): Part[] {
  const main = parts.filter(part => part.role === (counts ? 'change' : 'read'))
  return main.length > 0 ? main : parts
}

function catchExact(analysis: Analysis, rules: RuleSet, found: Catch[]): void {
  const add = (text: string | undefined, parts: Part[]): void => {
    for (const { rule } of (text !== undefined && rules.exact.get(exactKey(text, analysis))) || []) {
      if (rule.tool === analysis.tool) for (const part of parts) found.push({ rule, part, certain: true })
    }
  }
  add(callText(analysis) ?? analysis.source, mainParts(analysis))
  for (const part of analysis.parts) if (part.kind === 'command') add(commandText(part, analysis.place), [part])
}

function catchCommand(part: CommandPart, rules: RuleSet, found: Catch[]): void {
  const command = outline(part.invocation, part.shell)
  for (const { rule, pattern } of rules.commands.find(keysOf(command))) {
    const assigned = pattern.assignments.every(wanted =>
      part.environment.some(variable => matchesWildcard(wanted, spellAssignment(variable))),
    )
    if (assigned && outlineMatches(pattern, command, part.invocation.syntax.style === 'cmdlet')) {
      found.push({ rule, part, certain: true })
    }
  }
}

export function outlineMatches({ outline: wanted, open }: CommandPattern, command: Outline, isCmdlet = false): boolean {
  if (!matchesWildcard(wanted.family, command.family)) return false
  if (!wanted.flags.every(flag => command.flags.some(given => flagMatches(flag, given, isCmdlet)))) return false
  // A rule against `cat .env` means `cat -n .env` too, whereas one against `git stash` may mean just that.
  const takesMoreFlags = open || wanted.hasTarget
  const isNamed = (given: Flag): boolean =>
    given.global || given.name === '--' || wanted.flags.some(flag => flagMatches(flag, given, isCmdlet))
  return (
    (takesMoreFlags || command.flags.every(isNamed)) && operandsMatch(wanted.operands, command.operands, open, isCmdlet)
  )
}

function flagMatches(wanted: Flag, given: Flag, isCmdlet: boolean): boolean {
  const sameName = isCmdlet
    ? wanted.name.toLowerCase().startsWith(given.name.toLowerCase())
    : matchesWildcard(wanted.name, given.name)
  if (!sameName || !wanted.value) return sameName
  return matchesWildcard(
    plainArgument(wanted.value.value).toLowerCase(),
    plainArgument(given.value?.value ?? '').toLowerCase(),
  )
}

/** Tracks every place in the pattern that the operands so far can reach, so the work is never exponential. */
function operandsMatch(wanted: Operand[], given: Operand[], open: boolean, ignoreCase: boolean): boolean {
  const fold = (value: string): string => (ignoreCase ? value.toLowerCase() : value)
  let reached = new Set([0])
  for (const operand of [...given, undefined]) {
    for (const at of reached) if (wanted[at]?.value === '*') reached.add(at + 1)
    if (reached.has(wanted.length) && (open || !operand)) return true
    if (!operand) break
    const next = new Set<number>()
    for (const at of reached) {
      const value = wanted[at]?.value
      if (value === '*' || operand.skippable) next.add(at)
      if (value !== undefined && matchesWildcard(fold(value), fold(operand.value))) next.add(at + 1)
    }
    reached = next
  }
  return false
}

/** `read(…)` and `write(…)` are about a file, whichever tool uses it. `edit(…)` and its like are about that tool. */
export function concerns({ tool }: Rule, { access }: FilePart, analysis: Analysis): boolean {
  if (tool === 'read') return access === 'read' || access === 'unknown'
  return tool === 'write' ? access !== 'read' : tool === analysis.tool
}

function catchFile(part: FilePart, analysis: Analysis, rules: RuleSet, found: Catch[]): void {
  const { place } = analysis
  for (const location of part.locations) {
    const { path, real } = location
    for (const { rule, pattern } of rules.paths.find((real === path ? path : `${path}/${real}`).split('/'))) {
      if (concerns(rule, part, analysis) && pathCatches(pattern, location, place)) {
        found.push({ rule, part, certain: rule.tool !== 'write' || part.access !== 'unknown' })
      }
    }
    if (!location.certain) {
      for (const { rule } of rules.pathEnds.find((below(part.directory.path, path, place) ?? path).split('/'))) {
        if (concerns(rule, part, analysis)) found.push({ rule, part, certain: false })
      }
    } else if (part.access === 'remove') {
      const holdsRoots = [place.workspace, place.home].some(
        root => below(real, slashed(root, place), place) !== undefined,
      )
      const folder = holdsRoots ? '/' : real.slice(real.lastIndexOf('/') + 1).toLowerCase()
      for (const { rule, pattern } of rules.writesBelow.get(folder) ?? []) {
        if (pathLiesBelow(pattern, location, place)) found.push({ rule, part, certain: true })
      }
    }
  }
}
