import type { Analysis } from '../analysis/facts.ts'
import type { CommandPart, FilePart, Location, Part } from '../analysis/parts.ts'
import { below, isInGitFolder } from '../analysis/paths.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import { catches } from './catch.ts'
import { concerns } from './catch-file.ts'
import { conditionsHold, rulesForTool } from './conditions.ts'
import { isProjectCheck, lackOf, namesTask, tasksOf } from './cover-command.ts'
import type { Task } from './cover-command.ts'
import { isOnHost, urlsOf } from './domain.ts'
import { exactRules } from './exact.ts'
import { aliasesOf, foldersOf } from './folders.ts'
import type { Site } from './folders.ts'
import { matchesBelow } from './path-pattern.ts'
import type { PathPattern } from './path-pattern.ts'
import { editedFiles, isSink, isWithinReach } from './reach.ts'
import { isOldGrant } from './rule.ts'
import type { Rule } from './rule.ts'
import { exceptionsOf } from './sets.ts'
import type { RuleSet } from './sets.ts'

/** Matches as a rule that allows must: all of a part, and nothing that its author wouldn't expect. */
export class Coverage {
  private analysis: Analysis
  private sets: RuleSet[]
  private accepts: (rule: Rule) => boolean
  private whole: Rule | undefined

  constructor(analysis: Analysis, sets: RuleSet[], accepts?: (rule: Rule) => boolean) {
    this.analysis = analysis
    this.sets = sets.filter(set => set.size > 0)
    this.accepts = rule =>
      (accepts?.(rule) ?? true) &&
      conditionsHold(rule, analysis, 'allow') &&
      (!rule.except || catches(analysis, exceptionsOf(rule)).length === 0)
    this.whole = this.first(set => rulesForTool(analysis, set, 'allow')) ?? this.first(set => exactRules(analysis, set))
  }

  /** The rules that together cover a part, if any do. */
  of(part: Part): Rule[] | undefined {
    if (this.whole) return [this.whole]
    if (this.sets.length === 0 || part.kind === 'unknown') return undefined
    if (part.kind === 'file') return this.file(part)
    return (part.kind === 'command' ? this.command(part) : undefined) ?? this.urls(part)
  }

  location(
    file: FilePart,
    location: Pick<Location, 'real'>,
    accepts?: (rule: Rule<PathPattern>) => boolean,
  ): Rule | undefined {
    const { analysis } = this
    const names = [location.real, ...aliasesOf(location.real, analysis.place)].join('/').split('/')
    return this.first(
      set => set.paths.find(names),
      rule => concerns(rule, file, analysis) && pathCovers(rule, location.real, analysis) && (accepts?.(rule) ?? true),
    )
  }

  private first<Found extends Rule>(
    find: (set: RuleSet) => Found[],
    test?: (rule: Found) => boolean,
  ): Found | undefined {
    for (const set of this.sets) {
      for (const rule of find(set)) if ((!test || test(rule)) && this.accepts(rule)) return rule
    }
    return undefined
  }

  private file(file: FilePart, accepts: (rule: Rule) => boolean = () => true): Rule[] | undefined {
    const areas = file.unlisted.map(({ folder }) => ({ real: folder, certain: true, isArea: true }))
    return all([...file.locations, ...areas], each =>
      each.certain
        ? this.location(file, each, rule => accepts(rule) && !('isArea' in each && rule.pattern.isExact))
        : undefined,
    )
  }

  private command(command: CommandPart): Rule[] | undefined {
    const { analysis } = this
    const whole =
      this.first(set => exactRules(analysis, set, command)) ??
      this.first(
        set => set.others,
        ({ pattern, tool }) =>
          pattern?.kind === 'checks' && matchesWildcard(tool, analysis.tool) && isProjectCheck(command, analysis),
      )
    if (whole) return [whole]
    const tasks = this.sets.some(set => set.commands.size > 0) ? tasksOf(command) : []
    return (
      all(tasks, task => this.task(task, command)) ??
      all(editedFiles(command), file => this.file(file, rule => isSink(command) || !isOldGrant(rule)))
    )
  }

  private task(task: Task, command: CommandPart): Rule | undefined {
    return this.first(
      set => set.commands.find(task.keys),
      rule =>
        rule.tool === this.analysis.tool &&
        namesTask(rule, task, command) &&
        lackOf(rule, command, this.analysis).length === 0,
    )
  }

  private urls(part: Part): Rule[] | undefined {
    const { analysis } = this
    if (!this.sets.some(set => set.domains.size > 0)) return undefined
    // Of a command, a host says enough only if all that it does is a request.
    if (part.kind === 'command' && !isRequest(part, analysis)) return undefined
    return all(urlsOf(part, analysis), url =>
      this.first(
        set => set.domains.find(url.hostname.split('.')),
        ({ tool, pattern }) => matchesWildcard(tool, analysis.tool) && isOnHost(pattern.host, url),
      ),
    )
  }
}

function isRequest(command: CommandPart, { place }: Analysis): boolean {
  const { identity, operands } = command.invocation
  return (
    /^(curl|wget|https?|xh|invoke-(webrequest|restmethod))$/i.test(identity.family) &&
    isWithinReach(command, place) &&
    command.files.length === 0 &&
    operands.every(({ value, kind }) => kind !== 'dynamic' && /^https?:\/\//.test(value))
  )
}

function all<Item>(items: Item[], cover: (item: Item) => Rule | Rule[] | undefined): Rule[] | undefined {
  const rules: Rule[] = []
  for (const item of items) {
    const found = cover(item)
    if (!found) return undefined
    rules.push(...[found].flat())
  }
  return rules.length > 0 ? rules : undefined
}

/** By the real path only, and into `.git` only if the pattern says so. */
function pathCovers(rule: Rule<PathPattern>, real: string, site: Site): boolean {
  const { pattern } = rule
  const { place } = site
  // A link inside the workspace mustn't carry a relative pattern out of it.
  const links = /^[~/]/.test(pattern.base ?? '') ? (place.links ?? []) : []
  return foldersOf(rule, site).some(folder => {
    const relative = below(links.find(({ path }) => path === folder)?.real ?? folder, real, place)
    return (
      matchesBelow(pattern, relative, place.ignoreCase) && (!isInGitFolder(relative!) || isInGitFolder(pattern.glob))
    )
  })
}
