import { Mistake } from '../mistake.ts'
import type { CommandPattern } from './command-pattern.ts'
import type { DomainPattern } from './domain.ts'
import { addItem } from './list.ts'
import type { Listed, Skipped } from './list.ts'
import { Lookup } from './lookup.ts'
import { keysOf } from './outline.ts'
import { parseRule } from './parse.ts'
import type { PathPattern } from './path-pattern.ts'
import type { Rule } from './rule.ts'
import type { Grant, RuleSource, Stance } from './types.ts'

/** Rules or grants, filed by what they match, so that a call meets only the few that may match it. */
export class RuleSet {
  readonly rules: Rule[] = []
  readonly skipped: Skipped[] = []
  /** Of a set of grants, the remembered denials. */
  denials: RuleSet | undefined

  readonly tools = new Lookup<Rule>()
  readonly domains = new Lookup<Rule<DomainPattern>>()
  readonly commands = new Lookup<Rule<CommandPattern>>()
  readonly paths = new Lookup<Rule<PathPattern>>()
  readonly exact = new Map<string, Rule[]>()
  /** `@checks`, and patterns of several commands. */
  readonly others: Rule[] = []
  /** Command patterns again: by the words before their first star, and by their program or subcommand. */
  readonly phrases = new Lookup<Rule<CommandPattern>>()
  readonly programs = new Map<string, Rule<CommandPattern>[]>()
  /** Write patterns again, by each folder that they lie in. `/` has them all. */
  readonly writesBelow = new Map<string, Rule<PathPattern>[]>()
  /** By their text, since a grant that repeats an ask rule lifts it. */
  readonly byText = new Map<string, Rule[]>()
  /** One exact rule for each tool, and each folder that they start in. */
  readonly exactOrigins = new Map<string, Map<string | undefined, Rule>>()
  readonly argumentNames = new Set<string>()

  constructor(rules: readonly Rule[] = []) {
    for (const rule of rules) this.add(rule)
  }

  get size(): number {
    return this.rules.length
  }

  private add(rule: Rule): void {
    const { pattern, tool, args = [] } = rule
    this.rules.push(rule)
    append(this.byText, rule.text, rule)
    for (const [name] of args) this.argumentNames.add(name)
    if (!pattern) this.tools.add([tool, ...args.map(([, glob]) => glob).filter(glob => !/\s/.test(glob))], rule)
    else if (pattern.kind === 'domain')
      this.domains.add(pattern.host.split(':')[0]!.split('.'), rule as Rule<DomainPattern>)
    else if (pattern.kind === 'path') this.addPath(rule as Rule<PathPattern>)
    else if (pattern.kind === 'command') this.addCommand(rule as Rule<CommandPattern>)
    else if (pattern.kind !== 'exact') this.others.push(rule)
    else {
      append(this.exact, pattern.key, rule)
      this.exactOrigins.set(tool, (this.exactOrigins.get(tool) ?? new Map()).set(rule.folder, rule))
    }
  }

  private addPath(rule: Rule<PathPattern>): void {
    const { keys, base } = rule.pattern
    this.paths.add(keys, rule)
    if (rule.tool !== 'write' || base === undefined) return
    for (const folder of new Set(['/', ...base.toLowerCase().split('/')])) append(this.writesBelow, folder, rule)
  }

  private addCommand(rule: Rule<CommandPattern>): void {
    const { outline, words, phrase, sql } = rule.pattern
    this.commands.add(keysOf(outline), rule)
    for (const name of new Set([outline.family, words[0]!, `${outline.family} ${outline.operands[0]?.value}`]))
      append(this.programs, name.toLowerCase(), rule)
    const start = phrase?.replace(/\*.*/, '*').split(' ')
    if (start) this.phrases.add(sql ? start.slice(0, 1) : start, rule)
  }
}

export const hasRules = (set: RuleSet | undefined): set is RuleSet => set !== undefined && set.size > 0

function append<Item>(map: Map<string, Item[]>, key: string, item: Item): void {
  const items = map.get(key)
  if (items) items.push(item)
  else map.set(key, [item])
}

const exceptions = new WeakMap<Rule[], RuleSet>()

/** A rule's `except`, whose paths start where the rule's do. */
export function exceptionsOf({ except = [], folder }: Rule): RuleSet {
  if (!exceptions.has(except)) exceptions.set(except, new RuleSet(except.map(rule => ({ ...rule, folder }))))
  return exceptions.get(except)!
}

export interface Rules {
  deny: RuleSet
  ask: RuleSet
  allow: RuleSet
}

/** `file` is where they were written. Throws a `Mistake` for a rule that the schema would refuse. */
export function compileRules(
  sources: readonly RuleSource[],
  file?: string,
  stance: Stance = 'forbid',
  folder?: string,
): RuleSet {
  const listed: Listed = { rules: [], skipped: [] }
  for (const source of sources) addItem(listed, source, stance)
  const set = new RuleSet(listed.rules.map(rule => ({ ...rule, source: file, folder })))
  set.skipped.push(...listed.skipped)
  return set
}

/** A repository's policy, whose paths start at its root. */
export function compilePolicyFile(lists: { [List in keyof Rules]?: RuleSource[] | null }, file: string): Rules {
  return {
    deny: compileRules(lists.deny ?? [], file, 'forbid', ''),
    ask: compileRules(lists.ask ?? [], file, 'forbid', ''),
    allow: compileRules(lists.allow ?? [], file, 'allow', ''),
  }
}

/** The set is rebuilt after every new grant, and the older grants needn't be parsed again. */
const parsedGrants = new WeakMap<Grant, Rule>()

export function compileGrants(grants: readonly Grant[]): RuleSet {
  const rules = grants.map(grant => {
    if (!parsedGrants.has(grant)) parsedGrants.set(grant, parseGrant(grant))
    return parsedGrants.get(grant)!
  })
  const denials = rules.filter(rule => rule.grant!.deny)
  const set = new RuleSet(rules.filter(rule => !rule.grant!.deny))
  if (denials.length > 0) set.denials = new RuleSet(denials)
  return set
}

export function parseGrant(grant: Grant): Rule {
  const { pattern: text, deny, folder } = grant
  try {
    return { ...parseRule(text, deny ? 'forbid' : 'allow', folder === undefined && !deny), grant, folder }
  } catch (error) {
    if (!(error instanceof Mistake)) throw error
    // It matches no tool, but may still lift the ask rule whose text it repeats, such as `bash(curl * | sh)`.
    return { text, tool: '', pattern: undefined, grant, folder }
  }
}
