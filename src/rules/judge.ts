import type { Analysis } from '../analysis/facts.ts'
import type { Part } from '../analysis/parts.ts'
import type { Risk, RiskKind } from '../analysis/risk/risk.ts'
import { Coverage } from './cover.ts'
import { objectionsTo } from './exceptions.ts'
import { offersFor } from './offers.ts'
import { coverRisk, passesRule } from './risky.ts'
import { isToolName } from './rule.ts'
import type { Catch, Rule } from './rule.ts'
import { hasRules, type Rules, type RuleSet } from './sets.ts'
import type { Citation, Offer, Ruling } from './types.ts'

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
  const { escalation, risks: found = [] } = stakes
  const { repository = {} } = policy
  const objections = (...sets: (RuleSet | undefined)[]): Catch[] =>
    sets.filter(hasRules).flatMap(set => objectionsTo(analysis, set))
  const risksSetTo = (stance: string): Risk[] =>
    found.filter(risk => (passesRule(risk) ? 'ask' : policy.risks[risk.kind]) === stance)

  const denials = objections(policy.deny, repository.deny, ...grants.map(set => set.denials))
  const denial = denials.find(({ certain }) => certain)
  if (denial) {
    const { rule } = denial
    const grounds = rule.grant ? { by: 'grant' as const, grants: [rule.grant] } : { by: 'rule' as const, ...cite(rule) }
    return { verdict: 'deny', ...grounds, part: indexOf(denial.part, analysis) }
  }
  const forbidden = risksSetTo('deny')
  if (forbidden[0]) return { verdict: 'deny', by: 'risk', risks: forbidden, part: forbidden[0].part }
  if (analysis.protected) return { verdict: 'ask', cause: 'protected', offers: [], risks: risksSetTo('ask') }

  const used: Rule[] = []
  /** The items that nothing settles. What does settle the others goes in `used`. */
  const unsettled = <Item>(items: Item[], settle: (item: Item) => Rule[] | undefined): Item[] =>
    items.filter(item => {
      const rules = settle(item)
      used.push(...(rules ?? []))
      return !rules
    })
  const own = [policy.allow, ...grants]
  const answers = answersIn(analysis, grants)
  const unanswered = [
    ...unsettled(denials, answers),
    ...unsettled(objections(policy.ask, repository.ask), each => liftOf(each, grants) ?? answers(each)),
  ]
  const risks = unsettled(risksSetTo('ask'), risk => coverRisk(risk, analysis, own))
  const settled = used.length
  const coverage = coverageOf(analysis, own, repository.allow, escalation)
  const uncovered = unsettled(partsToCover(analysis, escalation), part => coverage.of(part))

  const asksByDefault = analysis.mcp ? policy.askFor !== 'nothing' : policy.askFor === 'changes'
  const usual = escalation !== undefined ? 'escalation' : analysis.ungated ? 'ungated' : 'default'
  const lacking = usual !== 'default' || asksByDefault ? uncovered : []
  if (unanswered.length + risks.length + lacking.length === 0) {
    return allowed(uncovered.length === 0 ? used : used.slice(0, settled), analysis)
  }
  const first = unanswered.find(({ certain }) => certain) ?? unanswered[0]
  return {
    verdict: 'ask',
    cause: first ? (first.certain ? 'rule' : 'unclear') : risks.length > 0 ? 'risk' : usual,
    ...(first && cite(first.rule)),
    offers: offersFor(analysis, { unanswered, risks, uncovered: lacking, escalation }),
    risks,
    part: first ? indexOf(first.part, analysis) : risks[0]?.part,
  }
}

/** What a card would offer for a call that is allowed anyway. */
export function offersOf(analysis: Analysis, risks: Risk[] = []): Offer[] {
  return analysis.protected ? [] : offersFor(analysis, { risks, uncovered: partsToCover(analysis) })
}

/** For the budget: whether the rules match some part of a call, and whether they cover all that it changes. */
export function matches(analysis: Analysis, rules: RuleSet): { some: boolean; all: boolean } {
  if (rules.size === 0) return { some: false, all: false }
  const coverage = new Coverage(analysis, [rules])
  const parts = partsToCover(analysis)
  const all = (parts.length > 0 ? parts : analysis.parts).every(part => coverage.of(part))
  return { some: all || objectionsTo(analysis, rules).some(({ certain }) => certain), all }
}

const cite = ({ text, source, reason }: Rule): Citation => ({
  rule: text,
  ...(source !== undefined && { source }),
  ...(reason !== undefined && { reason }),
})

/** For a command's file, that of the command. */
const indexOf = (part: Part, { parts }: Analysis): number =>
  parts.findIndex(each => each === part || (each.kind === 'command' && each.files.some(file => file === part)))

/** A grant typed with an ask rule's own text lifts that rule. */
function liftOf({ rule }: Catch, grants: RuleSet[]): Rule[] | undefined {
  const lift = grants
    .flatMap(set => set.byText.get(rule.text) ?? [])
    .find(({ grant }) => !grant?.answers && !grant?.callId)
  return lift && !rule.once ? [lift] : undefined
}

/** A grant from a rule's card answers that rule, as far as it covers. */
function answersIn(analysis: Analysis, grants: RuleSet[]): (found: Catch) => Rule[] | undefined {
  const coverages = new Map<string, Coverage>()
  return ({ rule: { text, once }, part }) => {
    if (once) return undefined
    if (!coverages.has(text))
      coverages.set(text, new Coverage(analysis, grants, ({ grant }) => grant?.answers?.includes(text) ?? false))
    return coverages.get(text)!.of(part)
  }
}

/** Only the user can let a call past the sandbox or the gate, and only by a rule made for that. */
function coverageOf(
  analysis: Analysis,
  own: RuleSet[],
  shared: RuleSet | undefined,
  escalation: string | undefined,
): Coverage {
  if (escalation !== undefined) return new Coverage(analysis, own, ({ grant }) => grant?.escalation === escalation)
  if (analysis.ungated) return new Coverage(analysis, own, isToolName)
  return new Coverage(analysis, own.toSpliced(1, 0, ...(shared ? [shared] : [])))
}

/** None for a call that needs no leave, such as a read. */
export function partsToCover({ parts, mcp, counts, ungated }: Analysis, escalation?: string): Part[] {
  if (!counts && !mcp && !ungated && escalation === undefined) return []
  // A wider sandbox gives nothing to a read that names no file, such as the `tail` after a pipe.
  const isPlumbing = (part: Part): boolean => counts && part.kind === 'command' && part.files.length === 0
  const needed = parts.filter(
    part =>
      part.role === 'change' || (part.role === 'read' && (mcp || (escalation !== undefined && !isPlumbing(part)))),
  )
  return needed.length > 0 ? needed : parts
}

function allowed(rules: Rule[], { counts }: Analysis): Ruling {
  const grants = new Set(rules.flatMap(({ grant }) => grant ?? []))
  if (grants.size > 0) return { verdict: 'allow', by: 'grant', grants: [...grants] }
  if (rules[0]) return { verdict: 'allow', by: 'rule', ...cite(rules[0]) }
  return { verdict: 'allow', by: counts ? 'default' : 'read' }
}
