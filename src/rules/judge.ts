import type { Analysis } from '../analysis/analyze.ts'
import { filesOf } from '../analysis/locations.ts'
import { offersFor } from './offers.ts'
import type { Part } from '../analysis/parts.ts'
import { isProtected } from '../analysis/protected.ts'
import { catches } from './catch.ts'
import type { Catch } from './catch.ts'
import { Coverage } from './cover.ts'
import type { Entry, GrantSet, RuleSet } from './sets.ts'
import { suspects } from './suspect.ts'
import type { Grant, Judgement } from '../analysis/types.ts'

export interface Policy {
  deny: RuleSet
  ask: RuleSet
  allow: RuleSet
  askFor: 'nothing' | 'mcp' | 'changes'
}

/** Deny rules, dsh's own files, ask rules, allow rules or grants, then the default. */
export function judge(analysis: Analysis, policy: Policy, grants: GrantSet[], escalation?: string): Judgement {
  const denials = catches(analysis, policy.deny)
  const denial = denials.find(({ certain }) => certain)
  if (denial) return { verdict: 'deny', ...cite(denial) }
  if (isProtected(analysis)) return { verdict: 'ask', cause: 'protected', offers: [] }

  const used: Entry[] = []
  const caught = [
    ...denials,
    ...suspects(analysis, policy.deny),
    ...catches(analysis, policy.ask),
    ...suspects(analysis, policy.ask),
  ]
  const unanswered = unansweredOf(caught, analysis, grants, policy, used)

  const needsGrant =
    escalation !== undefined || (analysis.mcp ? policy.askFor !== 'nothing' : policy.askFor === 'changes')
  const uncovered: Part[] = []
  const covering: Entry[] = []
  if (analysis.counts || analysis.mcp || escalation !== undefined) {
    const coverage =
      escalation === undefined
        ? new Coverage(analysis, [policy.allow, ...grants])
        : new Coverage(analysis, grants, ({ grant }) => grant?.escalation === escalation)
    for (const part of partsToCover(analysis, escalation)) {
      const entries = coverage.of(part)
      if (entries) covering.push(...entries)
      else uncovered.push(part)
    }
  }

  if (unanswered.length > 0 || (needsGrant && uncovered.length > 0)) {
    const offers = offersFor(analysis, unanswered, needsGrant ? uncovered : [], escalation)
    const [first] = unanswered
    if (!first) return { verdict: 'ask', cause: escalation === undefined ? 'default' : 'escalation', offers }
    return { verdict: 'ask', cause: first.certain ? 'rule' : 'unclear', ...cite(first), offers }
  }
  return allowed(uncovered.length === 0 ? [...used, ...covering] : used, analysis)
}

const cite = ({ rule }: Catch): { rule: string; reason?: string } =>
  rule.reason === undefined ? { rule: rule.text } : { rule: rule.text, reason: rule.reason }

/** The catches that no grant answers. The grants that do answer go in `used`. */
function unansweredOf(caught: Catch[], analysis: Analysis, grants: GrantSet[], policy: Policy, used: Entry[]): Catch[] {
  const coverages = new Map<string, Coverage>()
  return caught.filter(({ rule, part }) => {
    // A grant typed with an ask rule's own text lifts that rule. One from a card holds only as far as it covers.
    const isDeny = policy.deny.byText.has(rule.text)
    const repeat = isDeny
      ? undefined
      : grants.flatMap(set => set.byText.get(rule.text) ?? []).find(({ grant }) => !grant?.answers && !grant?.callId)
    if (!coverages.has(rule.text)) {
      coverages.set(
        rule.text,
        new Coverage(analysis, grants, ({ grant }) => grant?.answers?.includes(rule.text) ?? false),
      )
    }
    const answers = repeat ? [repeat] : coverages.get(rule.text)!.of(part)
    used.push(...(answers ?? []))
    return !answers
  })
}

function partsToCover({ parts, mcp, counts }: Analysis, escalation: string | undefined): Part[] {
  // A wider sandbox gives nothing to a read that names no file, such as the `tail` after a pipe.
  const isPlumbing = (part: Part): boolean => counts && part.kind === 'command' && filesOf(part).length === 0
  const needed = parts.filter(
    part =>
      part.role === 'change' || (part.role === 'read' && (mcp || (escalation !== undefined && !isPlumbing(part)))),
  )
  return needed.length > 0 ? needed : parts
}

function allowed(entries: Entry[], { counts }: Analysis): Judgement {
  const grants = new Set<Grant>()
  for (const { grant } of entries) if (grant) grants.add(grant)
  if (grants.size > 0) return { verdict: 'allow', by: 'grant', grants: [...grants] }
  if (entries[0]) return { verdict: 'allow', by: 'rule', rule: entries[0].rule.text }
  return { verdict: 'allow', by: counts ? 'default' : 'read' }
}

/** For the budget: whether the rules match some part of a call, and whether they cover all that it changes. */
export function matches(analysis: Analysis, rules: RuleSet): { some: boolean; all: boolean } {
  if (rules.size === 0) return { some: false, all: false }
  const coverage = new Coverage(analysis, [rules])
  const all = partsToCover(analysis, undefined).every(part => coverage.of(part))
  return { some: all || catches(analysis, rules).some(({ certain }) => certain), all }
}
