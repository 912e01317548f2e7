import type { Analysis } from '../analysis/facts.ts'
import type { Part } from '../analysis/parts.ts'
import { isCheck } from '../analysis/programs/checks.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import { catchCommand, catchRedirect, commandMatches } from './catch-command.ts'
import { catchFile, pathCatches } from './catch-file.ts'
import { conditionsHold, rulesForTool } from './conditions.ts'
import { isOnHost, urlsOf } from './domain.ts'
import { exactRules } from './exact.ts'
import { withoutSpaces } from './line-pattern.ts'
import type { LinePattern } from './line-pattern.ts'
import type { Catch, Rule } from './rule.ts'
import type { RuleSet } from './sets.ts'
import { suspects } from './suspect.ts'

/** Matches as a rule that forbids must: one part is enough, however it is spelled, and so is a doubt. */
export function catches(analysis: Analysis, set: RuleSet): Catch[] {
  if (set.size === 0) return []
  const wholly = [...rulesForTool(analysis, set, 'forbid'), ...exactRules(analysis, set)]
  return [
    ...wholly.flatMap(rule => mainParts(analysis).map(part => ({ rule, part, certain: true }))),
    ...analysis.parts.flatMap(part => rulesAgainst(part, analysis, set).map(rule => ({ rule, part, certain: true }))),
    ...(set.paths.size > 0 ? analysis.files.flatMap(file => catchFile(file, analysis, set)) : []),
    ...suspects(analysis, set),
  ].filter(({ rule }) => conditionsHold(rule, analysis, 'forbid'))
}

/** The parts that stand for a call as a whole: its changes, or else its reads. */
function mainParts({ parts, counts }: Analysis): Part[] {
  const main = parts.filter(part => part.role === (counts ? 'change' : 'read'))
  return main.length > 0 ? main : parts
}

function rulesAgainst(part: Part, analysis: Analysis, set: RuleSet): Rule[] {
  const found = set.others.filter(rule =>
    rule.pattern?.kind === 'line'
      ? lineEnd(rule, rule.pattern, analysis) === part
      : part.kind === 'command' && part.changes && isCheck(part.invocation),
  )
  for (const url of set.domains.size > 0 ? urlsOf(part, analysis) : []) {
    for (const rule of set.domains.find(url.hostname.split('.'))) {
      if (matchesWildcard(rule.tool, analysis.tool) && isOnHost(rule.pattern.host, url)) found.push(rule)
    }
  }
  if (part.kind === 'file') return [...found, ...catchRedirect(part, set)]
  if (part.kind !== 'command') return found
  return [...found, ...exactRules(analysis, set, part), ...catchCommand(part, analysis.place, set)]
}

/** If the call holds all the pieces of a pattern such as `curl * | sh`, the part that its last one matches. */
function lineEnd(rule: Rule, { text, pieces }: LinePattern, analysis: Analysis): Part | undefined {
  const { source, parts, place, shell } = analysis
  if (source === undefined || !shell) return undefined
  let end: Part | undefined
  for (const { after = '', pattern } of pieces) {
    const isHeld = (part: Part): boolean =>
      pattern?.kind === 'path'
        ? part.kind === 'file' &&
          part.access === 'write' &&
          part.locations.some(location => pathCatches({ ...rule, pattern }, location, analysis))
        : part.kind === 'command' &&
          (!/^\|&?$/.test(after) || part.step.pipeline !== undefined) &&
          (!pattern || commandMatches(pattern, part, place))
    end =
      source.includes(after.includes('>') ? '>' : after) && (pattern || !/[<>]/.test(after))
        ? parts.find(isHeld)
        : undefined
    if (!end) break
  }
  return end ?? (matchesWildcard(text, withoutSpaces(source)) ? mainParts(analysis)[0] : undefined)
}
