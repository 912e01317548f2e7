import type { Analysis } from '../analysis/analyze.ts'
import { isWritten } from '../analysis/locations.ts'
import type { CommandPart, FilePart, Part } from '../analysis/parts.ts'
import { spellAssignment } from '../analysis/shell/environment.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import { concerns } from './catch.ts'
import type { CommandPattern } from './command-pattern.ts'
import { callText, commandText, exactKey } from './exact.ts'
import { keysOf, outline, plainArgument } from './outline.ts'
import { pathCovers } from './path-pattern.ts'
import { chainOf, isWithinReach, namingOf, variablesToName, wordsToName } from './reach.ts'
import { conditionsHold } from './sets.ts'
import type { Filed, RuleSet } from './sets.ts'

/** Matches as a rule that permits must: all of a part, and nothing that its author wouldn't expect. */
export class Coverage {
  private analysis: Analysis
  private sets: RuleSet[]
  private accepts: (filed: Filed) => boolean
  private whole: Filed | undefined

  constructor(analysis: Analysis, sets: RuleSet[], accepts?: (filed: Filed) => boolean) {
    this.analysis = analysis
    this.sets = sets.filter(set => set.size > 0)
    this.accepts = filed => (accepts?.(filed) ?? true) && conditionsHold(filed.rule, analysis, 'every')
    this.whole = this.first(set => set.forTool(analysis)) ?? this.exactly(() => callText(analysis))
  }

  /** The entries that together cover a part, if any do. */
  of(part: Part): Filed[] | undefined {
    if (this.whole) return [this.whole]
    if (this.sets.length === 0) return undefined
    if (part.kind === 'file') return this.file(part)
    if (part.kind !== 'command') return undefined
    const exact = this.exactly(() => commandText(part, this.analysis.place))
    if (exact) return [exact]
    return this.command(part) ?? all(sinkFiles(part), file => this.file(file))
  }

  private first<Found extends Filed>(find: (set: RuleSet) => Found[] | undefined, test?: (filed: Found) => boolean) {
    for (const set of this.sets) {
      for (const filed of find(set) ?? []) if (this.accepts(filed) && (!test || test(filed))) return filed
    }
    return undefined
  }

  private exactly(spell: () => string | undefined): Filed | undefined {
    const text = this.sets.some(set => set.exact.size > 0) ? spell() : undefined
    if (text === undefined) return undefined
    const key = exactKey(text, this.analysis)
    return this.first(
      set => set.exact.get(key),
      ({ rule }) => rule.tool === this.analysis.tool,
    )
  }

  private file(file: FilePart): Filed[] | undefined {
    const { analysis } = this
    if (!this.sets.some(set => set.paths.size > 0)) return undefined
    return all(file.locations, location => {
      const filed = this.first(
        set => set.paths.find(location.real.split('/')),
        ({ rule, pattern }) => concerns(rule, file, analysis) && pathCovers(pattern, location, analysis.place),
      )
      return filed && [filed]
    })
  }

  private command(command: CommandPart): Filed[] | undefined {
    const { tool, place } = this.analysis
    const keys = keysOf(outline(command.invocation, command.shell))
    const candidates = this.sets
      .flatMap(set => set.commands.find(keys))
      .filter(filed => filed.rule.tool === tool && this.accepts(filed))
    if (candidates.length === 0 || !isWithinReach(command, place)) return undefined

    const { heads, used } = namingOf(command)
    const usedWords = new Set(used)
    const { words } = command.invocation
    const rest = words.filter(word => !usedWords.has(word)).map(word => word.value)
    const afterHead = words.length - 1 - words.findLastIndex(word => usedWords.has(word))
    const spellings = [words, command.step.words].map(spelling => spelling.map(word => word.value))
    const ignoreCase = command.invocation.syntax.style === 'cmdlet'
    let risky: string[] | undefined
    return all(heads, head => {
      const filed = candidates.find(
        ({ pattern }) =>
          (wordsMatch(pattern, [...head, ...rest], Infinity, ignoreCase) ||
            spellings.some(spelling => wordsMatch(pattern, spelling, afterHead, ignoreCase))) &&
          namesVariables(pattern, command) &&
          (risky ??= wordsToName(command, place)).every(word => namesWord(pattern, word)),
      )
      return filed && [filed]
    })
  }
}

/** `tee` and `Out-File` are redirects by another name, so a rule for their files covers them. */
export function sinkFiles(command: CommandPart): FilePart[] {
  const isSink = command.invocation.program.files === 'sink' && command.changes && !command.opaque
  return isSink && variablesToName(command).length === 0 ? command.files.filter(isWritten) : []
}

function all<Item>(items: Item[], cover: (item: Item) => Filed[] | undefined): Filed[] | undefined {
  const entries: Filed[] = []
  for (const item of items) {
    const found = cover(item)
    if (!found) return undefined
    entries.push(...found)
  }
  return entries.length > 0 ? entries : undefined
}

/** Word for word. The final `*` may take at most `spare` words, and a `*` elsewhere takes one. */
function wordsMatch(
  { words: wanted, open }: CommandPattern,
  words: string[],
  spare: number,
  ignoreCase: boolean,
): boolean {
  const extra = words.length - wanted.length
  if (extra < 0 || extra > (open ? spare : 0)) return false
  // `build/*` may be repeated, but doesn't stand for other paths.
  const last = wanted.at(-1)!
  const isPathGlob = wanted.length > 1 && last.endsWith('*') && last.includes('/')
  return words.slice(0, isPathGlob ? undefined : wanted.length).every((word, at) => {
    const pattern = wanted[at] ?? last
    // `./test` is a file, and `test` is not.
    if (at === 0 && pattern !== '*' && /[\\/]/.test(pattern) !== /[\\/]/.test(word)) return false
    if (pattern.includes('*') && /(^|\/)\.\.(\/|$)/.test(word)) return false
    const [left, right] = [plainArgument(pattern), plainArgument(word)]
    return ignoreCase ? matchesWildcard(left.toLowerCase(), right.toLowerCase()) : matchesWildcard(left, right)
  })
}

function namesVariables({ assignments }: CommandPattern, command: CommandPart): boolean {
  const given = chainOf(command).at(-1)!.environment
  if (assignments.length + given.length === 0) return true
  return (
    assignments.every(wanted => given.some(variable => matchesWildcard(wanted, spellAssignment(variable)))) &&
    variablesToName(command).every(variable => assignments.some(wanted => matchesWildcard(wanted, variable)))
  )
}

function namesWord({ words, outline: { flags } }: CommandPattern, word: string): boolean {
  return flags.some(flag => flag.name === word) || words.some(wanted => wanted !== '*' && matchesWildcard(wanted, word))
}
