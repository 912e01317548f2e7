import type { Analysis } from '../analysis/analyze.ts'
import { offersFor } from './offers.ts'
import type { Part } from '../analysis/parts.ts'
import { catches } from './catch.ts'
import type { Catch } from './catch.ts'
import { Coverage } from './cover.ts'
import type { Filed, RuleSet } from './sets.ts'
import { suspects } from './suspect.ts'
import type { Risk, RiskKind } from '../analysis/risk/risk.ts'
import type { Rule } from './parse.ts'
import type { AskCause, Citation, Grant, Offer, Ruling } from './types.ts'

export interface Rules {
  deny: RuleSet
  ask: RuleSet
  allow: RuleSet
}

export interface Policy extends Rules {
  askFor: 'nothing' | 'mcp' | 'changes'
  risks: Record<RiskKind, 'ask' | 'deny' | 'allow'>
  /** From the repository's policy file. It has `allow` only once the user trusts that. */
  repository?: Partial<Rules>
}

export interface Stakes {
  /** The wider sandbox mode that the call asks for, if the gate is to answer that. */
  escalation?: string
  risks?: Risk[]
}

/** Denials, dsh's own files, ask rules, risks, allow rules or grants, then the default. */
export function judge(analysis: Analysis, policy: Policy, grants: RuleSet[], stakes: Stakes = {}): Ruling {
  const { escalation, risks = [] } = stakes
  const { repository = {} } = policy
  const denying = [policy.deny, repository.deny, ...grants.map(set => set.denials)].filter(set => set !== undefined)
  const asking = [policy.ask, repository.ask].filter(set => set !== undefined)
  const denials = denying.flatMap(set => catches(analysis, set))
  const denial = denials.find(({ certain }) => certain)
  if (denial) {
    const grant = grants.flatMap(set => set.denials?.byText.get(denial.rule.text) ?? [])[0]?.grant
    return grant
      ? { verdict: 'deny', by: 'grant', grants: [grant] }
      : { verdict: 'deny', by: 'rule', ...cite(denial.rule) }
  }
  const forbidden = risks.filter(({ kind }) => policy.risks[kind] === 'deny')
  if (forbidden.length > 0) return { verdict: 'deny', by: 'risk', risks: forbidden }
  const weighed = risks.filter(({ kind }) => policy.risks[kind] === 'ask')
  if (analysis.protected) return { verdict: 'ask', cause: 'protected', offers: [], risks: weighed }

  const used: Filed[] = []
  const caught = [
    ...denials,
    ...denying.flatMap(set => suspects(analysis, set)),
    ...asking.flatMap(set => [...catches(analysis, set), ...suspects(analysis, set)]),
  ]
  const unanswered = unansweredOf(caught, analysis, grants, policy, used)
  const exactly = new Coverage(
    analysis,
    [policy.allow, ...grants],
    ({ pattern }) => !pattern || pattern.kind === 'exact',
  )
  const open = weighed.filter(({ part }) => {
    const covering = exactly.of(analysis.parts[part]!)
    used.push(...(covering ?? []))
    return !covering
  })

  const needsGrant =
    escalation !== undefined || (analysis.mcp ? policy.askFor !== 'nothing' : policy.askFor === 'changes')
  const uncovered: Part[] = []
  const covering: Filed[] = []
  if (analysis.counts || analysis.mcp || escalation !== undefined) {
    const coverage =
      escalation === undefined
        ? new Coverage(analysis, [policy.allow, ...(repository.allow ? [repository.allow] : []), ...grants])
        : new Coverage(analysis, grants, ({ grant }) => grant?.escalation === escalation)
    for (const part of partsToCover(analysis, escalation)) {
      const found = coverage.of(part)
      if (found) covering.push(...found)
      else uncovered.push(part)
    }
  }

  if (unanswered.length + open.length > 0 || (needsGrant && uncovered.length > 0)) {
    const offers = open.length > 0 ? [] : offersFor(analysis, unanswered, needsGrant ? uncovered : [], escalation)
    const [first] = unanswered
    const usual: AskCause = open.length > 0 ? 'risk' : escalation === undefined ? 'default' : 'escalation'
    const cause = first ? (first.certain ? 'rule' : 'unclear') : usual
    return { verdict: 'ask', cause, ...(first && cite(first.rule)), offers, risks: open }
  }
  return allowed(uncovered.length === 0 ? [...used, ...covering] : used, analysis)
}

/** What a card would offer for a call that is allowed anyway. */
export function offersOf(analysis: Analysis): Offer[] {
  return analysis.counts || analysis.mcp ? offersFor(analysis, [], partsToCover(analysis, undefined)) : []
}

const cite = ({ text, source, reason }: Rule): Citation => ({
  rule: text,
  ...(source !== undefined && { source }),
  ...(reason !== undefined && { reason }),
})

/** The catches that no grant answers. The grants that do answer go in `used`. */
function unansweredOf(caught: Catch[], analysis: Analysis, grants: RuleSet[], policy: Policy, used: Filed[]): Catch[] {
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
  const isPlumbing = (part: Part): boolean => counts && part.kind === 'command' && part.files.length === 0
  const needed = parts.filter(
    part =>
      part.role === 'change' || (part.role === 'read' && (mcp || (escalation !== undefined && !isPlumbing(part)))),
  )
  return needed.length > 0 ? needed : parts
}

function allowed(found: Filed[], { counts }: Analysis): Ruling {
  const grants = new Set<Grant>()
  for (const { grant } of found) if (grant) grants.add(grant)
  if (grants.size > 0) return { verdict: 'allow', by: 'grant', grants: [...grants] }
  if (found[0]) return { verdict: 'allow', by: 'rule', ...cite(found[0].rule) }
  return { verdict: 'allow', by: counts ? 'default' : 'read' }
}

/** For the budget: whether the rules match some part of a call, and whether they cover all that it changes. */
export function matches(analysis: Analysis, rules: RuleSet): { some: boolean; all: boolean } {
  if (rules.size === 0) return { some: false, all: false }
  const coverage = new Coverage(analysis, [rules])
  const all = partsToCover(analysis, undefined).every(part => coverage.of(part))
  return { some: all || catches(analysis, rules).some(({ certain }) => certain), all }
}
