import type { Analysis } from '../analyze.ts'
import { below, real, resolve, slashed } from '../paths.ts'
import type { Grant, RuleSource } from '../types.ts'
import { matchesWildcard } from '../wildcard.ts'
import type { CommandPattern } from './command-pattern.ts'
import { Lookup } from './lookup.ts'
import { parseRule } from './parse.ts'
import type { Rule } from './parse.ts'
import type { PathPattern } from './path-pattern.ts'

export interface Entry<Pattern = Rule['pattern']> {
  rule: Rule
  pattern: Pattern
  grant: Grant | undefined
}

/** Rules or grants, filed by what they match. */
export class RuleSet {
  size = 0
  readonly tools = new Lookup<Entry>()
  readonly commands = new Lookup<Entry<CommandPattern>>()
  readonly paths = new Lookup<Entry<PathPattern>>()
  readonly exact = new Map<string, Entry[]>()
  /** For the rare calls that no word can look up, such as `curl … | sh` or `rm -r` of a parent folder. */
  readonly allCommands: Entry<CommandPattern>[] = []
  readonly allPaths: Entry<PathPattern>[] = []
  /** By their text, since a grant that repeats an ask rule satisfies it. */
  readonly byText = new Map<string, Entry[]>()
  /** The programs that the command patterns name, in lower case. */
  readonly programs = new Set<string>()
  private argumentNames = new Set<string>()

  add(rule: Rule, grant?: Grant): void {
    const { pattern } = rule
    this.size++
    for (const [name] of rule.args ?? []) this.argumentNames.add(name)
    append(this.byText, rule.text, { rule, pattern, grant })
    if (!pattern) this.tools.add([rule.tool, ...(rule.args ?? []).map(([, glob]) => glob)], { rule, pattern, grant })
    else if (pattern.kind === 'exact') append(this.exact, pattern.key, { rule, pattern, grant })
    else if (pattern.kind === 'path') {
      this.paths.add(pattern.keys, { rule, pattern, grant })
      this.allPaths.push({ rule, pattern, grant })
    } else {
      const { family, operands } = pattern.outline
      this.commands.add([family, ...operands.map(operand => operand.value)], { rule, pattern, grant })
      this.programs.add(family.toLowerCase()).add(pattern.words[0]!.toLowerCase())
      this.allCommands.push({ rule, pattern, grant })
    }
  }

  /** The entries without a pattern that match the call. */
  forTool(analysis: Analysis): Entry[] {
    if (this.tools.size === 0) return []
    const values = [...this.argumentNames].flatMap(name => argumentTexts(analysis.arguments[name]))
    return this.tools
      .find([analysis.tool, ...values])
      .filter(({ rule }) => matchesWildcard(rule.tool, analysis.tool) && conditionsHold(rule, analysis))
  }
}

export type GrantSet = RuleSet

function append<Item>(map: Map<string, Item[]>, key: string, item: Item): void {
  const items = map.get(key)
  if (items) items.push(item)
  else map.set(key, [item])
}

function argumentTexts(value: unknown): string[] {
  if (value === undefined) return []
  return [typeof value === 'object' ? JSON.stringify(value) : String(value)]
}

/** A rule's `args` and `in`. */
export function conditionsHold({ args, workspace }: Rule, { arguments: given, place }: Analysis): boolean {
  if (args?.some(([name, glob]) => !argumentTexts(given[name]).some(text => matchesWildcard(glob, text)))) return false
  if (workspace === undefined) return true
  const here = slashed(place.workspace, place)
  const folder = resolve(here, workspace, place)
  if (folder.includes('*')) return matchesWildcard(folder, here)
  return below(folder, here, place) !== undefined || below(real(folder, place), here, place) !== undefined
}

export function compileRules(sources: readonly RuleSource[]): RuleSet {
  const set = new RuleSet()
  for (const source of sources) set.add(parseRule(source))
  return set
}

/** The set is rebuilt after every new grant, and the older grants needn't be parsed again. */
const parsedGrants = new WeakMap<Grant, Rule | null>()

export function compileGrants(grants: readonly Grant[]): GrantSet {
  const set = new RuleSet()
  for (const grant of grants) {
    if (!parsedGrants.has(grant)) parsedGrants.set(grant, parseGrant(grant))
    const rule = parsedGrants.get(grant)
    if (rule) set.add(rule, grant)
  }
  return set
}

function parseGrant({ pattern }: Grant): Rule | null {
  try {
    return parseRule(pattern)
  } catch {
    return null
  }
}
