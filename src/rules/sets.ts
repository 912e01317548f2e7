import type { Analysis } from '../analysis/analyze.ts'
import { below, real, resolve, slashed } from '../analysis/paths.ts'
import type { Grant, RuleSource } from './types.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import type { CommandPattern } from './command-pattern.ts'
import { Lookup } from './lookup.ts'
import { keysOf } from './outline.ts'
import { parseRule, sourceOf } from './parse.ts'
import type { Rule } from './parse.ts'
import type { PathPattern } from './path-pattern.ts'

export interface Filed<Pattern = Rule['pattern']> {
  rule: Rule
  pattern: Pattern
  grant: Grant | undefined
}

/** Rules or grants, filed by what they match. */
export class RuleSet {
  size = 0
  readonly tools = new Lookup<Filed>()
  readonly commands = new Lookup<Filed<CommandPattern>>()
  readonly paths = new Lookup<Filed<PathPattern>>()
  readonly exact = new Map<string, Filed[]>()
  /** Path patterns again, by their last name, for a path whose start is unknown. */
  readonly pathEnds = new Lookup<Filed<PathPattern>>()
  /** Write patterns again, by each folder that they lie in. `/` has them all. */
  readonly writesBelow = new Map<string, Filed<PathPattern>[]>()
  /** For the rare calls that no word can look up, such as `curl … | sh`. */
  readonly allCommands: Filed<CommandPattern>[] = []
  /** By their text, since a grant that repeats an ask rule satisfies it. */
  readonly byText = new Map<string, Filed[]>()
  /** The programs that the command patterns name, in lower case. */
  readonly programs = new Set<string>()
  /** Of a set of grants, the remembered denials. */
  denials: RuleSet | undefined
  private argumentNames = new Set<string>()

  add(rule: Rule, grant?: Grant): void {
    const { pattern } = rule
    this.size++
    for (const [name] of rule.args ?? []) this.argumentNames.add(name)
    append(this.byText, rule.text, { rule, pattern, grant })
    if (!pattern) this.tools.add([rule.tool, ...(rule.args ?? []).map(([, glob]) => glob)], { rule, pattern, grant })
    else if (pattern.kind === 'exact') append(this.exact, pattern.key, { rule, pattern, grant })
    else if (pattern.kind === 'path') this.addPath({ rule, pattern, grant })
    else this.addCommand({ rule, pattern, grant })
  }

  private addPath(filed: Filed<PathPattern>): void {
    const { keys, base } = filed.pattern
    this.paths.add(keys, filed)
    if (filed.grant || base === undefined) return
    const last = keys.findLast(key => /[^*]/.test(key))
    if (last !== undefined) this.pathEnds.add([last], filed)
    if (filed.rule.tool !== 'write') return
    for (const folder of new Set(['/', ...base.toLowerCase().split('/')])) append(this.writesBelow, folder, filed)
  }

  private addCommand(filed: Filed<CommandPattern>): void {
    const { outline, words } = filed.pattern
    this.commands.add(keysOf(outline), filed)
    this.programs.add(outline.family.toLowerCase()).add(words[0]!.toLowerCase())
    this.allCommands.push(filed)
  }

  get rules(): Rule[] {
    return [...this.byText.values()].flat().map(filed => filed.rule)
  }

  /** The entries without a pattern that match the call. */
  forTool(analysis: Analysis): Filed[] {
    if (this.tools.size === 0) return []
    const values = [...this.argumentNames].flatMap(name => argumentTexts(analysis.arguments[name]))
    return this.tools
      .find([analysis.tool, ...values])
      .filter(({ rule }) => matchesWildcard(rule.tool, analysis.tool) && conditionsHold(rule, analysis))
  }
}

function append<Item>(map: Map<string, Item[]>, key: string, item: Item): void {
  const items = map.get(key)
  if (items) items.push(item)
  else map.set(key, [item])
}

function argumentTexts(value: unknown): string[] {
  const items = value === undefined ? [] : Array.isArray(value) && value.length > 0 ? value : [value]
  return items.map(item => (typeof item === 'object' ? JSON.stringify(item) : String(item)))
}

/** A rule's `args` and `in`. To forbid, `some` item of a list must match; to permit, `every` one. */
export function conditionsHold(
  { args, workspace }: Rule,
  { arguments: given, place }: Analysis,
  items: 'some' | 'every' = 'some',
): boolean {
  for (const [name, glob] of args ?? []) {
    const texts = argumentTexts(given[name])
    if (texts.length === 0 || !texts[items](text => matchesWildcard(glob, text))) return false
  }
  if (workspace === undefined) return true
  const here = slashed(place.workspace, place)
  const folder = resolve(here, workspace, place)
  if (folder.includes('*')) return matchesWildcard(folder, here)
  return below(folder, here, place) !== undefined || below(real(folder, place), here, place) !== undefined
}

export function compileRules(sources: readonly RuleSource[], file?: string): RuleSet {
  const set = new RuleSet()
  for (const source of sources) set.add({ ...parseRule(source), source: file })
  return set
}

/** The set is rebuilt after every new grant, and the older grants needn't be parsed again. */
const parsedGrants = new WeakMap<Grant, Rule | null>()

export function compileGrants(grants: readonly Grant[]): RuleSet {
  const set = new RuleSet()
  for (const grant of grants) {
    if (!parsedGrants.has(grant)) parsedGrants.set(grant, parseGrant(grant))
    const rule = parsedGrants.get(grant)
    if (rule) (grant.deny ? (set.denials ??= new RuleSet()) : set).add(rule, grant)
  }
  return set
}

function parseGrant({ pattern }: Grant): Rule | null {
  try {
    return parseRule(sourceOf(pattern))
  } catch {
    return null
  }
}
