import { analyze } from '../analysis/analyze.ts'
import type { Analysis } from '../analysis/facts.ts'
import { localPlace } from '../analysis/place.ts'
import { findRisks } from '../analysis/risk/index.ts'
import type { Place } from '../analysis/types.ts'
import type { CardEntry, DecisionEntry } from '../ledger/entry.ts'
import type { Settings } from '../ledger/settings.ts'
import { MESSAGES } from '../messages/index.ts'
import { Coverage } from '../rules/cover.ts'
import { partsToCover } from '../rules/judge.ts'
import type { Rule } from '../rules/rule.ts'
import { compilePolicyFile, RuleSet } from '../rules/sets.ts'
import type { Search } from '../store/log-search.ts'
import { policyOf } from '../store/policy-file.ts'
import type { ListedGrant } from './grants.ts'
import { findPrecedents, type Precedents } from './precedents.ts'
import { momentsOf } from './replay/moments.ts'
import { WhatIf } from './replay/what-if.ts'

export interface Suggestion {
  rule: string
  /** The root of the repository that it is for. */
  workspace: string
  /** How many cards would not have come. One for a call that needs two of the rules counts for both. */
  cards: number
  sessions: number
}

export interface Suggestions {
  since: number
  rules: Suggestion[]
  /** Their `uses` are none since `since`. */
  unused: ListedGrant[]
}

const USUAL_PERIOD = 30 * 86_400_000
const LEAST_APPROVALS = 2
const DIGEST = 'suggested'

/** Allow rules for what the user kept approving, each proved by replay, and the grants that went unused. */
export async function suggest(wanted: Search, settings: Settings): Promise<Suggestions> {
  const text = MESSAGES[settings.locale].audit
  const search = { ...wanted, since: wanted.since ?? Date.now() - USUAL_PERIOD }
  const { found, uses } = await findPrecedents(search, text)
  const rules: Suggestion[] = []
  for (const precedents of found) {
    const candidates = await safeCandidates(precedents, settings)
    if (candidates.length > 0) rules.push(...(await prove(candidates, precedents, settings, search)))
  }
  const unused = uses.list(search, text).filter(grant => grant.uses === 0 && !grant.deny)
  return { since: search.since, rules, unused }
}

async function safeCandidates(
  { place, approvals, unwanted, granted }: Precedents,
  settings: Settings,
): Promise<Rule[]> {
  // A digest tells a reader of the policy file nothing.
  const patterns = [...approvals].filter(
    ([pattern, count]) => count >= LEAST_APPROVALS && !pattern.includes('(=sha256:'),
  )
  let candidates: Rule[] = []
  for (const rule of allowing(patterns.map(([pattern]) => pattern)).rules) {
    if (!(await spellsRisk(rule, place))) candidates.push(rule)
  }

  const others = [settings.allow, policyOf(place)?.rules.allow ?? new RuleSet(), allowing([...granted])]
  // Coverage names one rule for each part, so a second that covers it too shows only once the first is gone.
  for (let count = Infinity; candidates.length < count;) {
    count = candidates.length
    const sets = [new RuleSet(candidates), ...others]
    const unsafe = new Set(unwanted.flatMap(analysis => rulesCovering(analysis, sets)))
    candidates = candidates.filter(rule => !unsafe.has(rule))
  }
  return candidates
}

/** Dry runs of `npm publish` are approved as `bash(npm publish *)`, which spells the real thing. */
async function spellsRisk({ tool, pattern }: Rule, place: Place): Promise<boolean> {
  if (pattern?.kind !== 'command') return false
  const command = pattern.words.filter(word => word !== '*').join(' ')
  const analysis = await analyze({ tool, arguments: { command } }, place)
  return (await findRisks(analysis, { created: [] })).length > 0
}

/** Replays the sessions' cards on two ledgers, with the candidates in a trusted policy file and without. */
async function prove(
  candidates: Rule[],
  { place, sessions }: Precedents,
  config: Settings,
  search: Search,
): Promise<Suggestion[]> {
  // These calls did get a card, whatever the config says by now. The budget's cards are told by their entries.
  const settings: Settings = { ...config, askFor: 'changes', hardLimit: Infinity }
  const { file = '', rules = compilePolicyFile({}, '') } = policyOf(place) ?? {}
  const widened = new RuleSet([...rules.allow.rules, ...candidates])
  const saved = new Map(candidates.map(rule => [rule, { cards: 0, sessions: new Set() }]))

  for (const [done, session] of [...sessions].entries()) {
    search.progress?.(done, sessions.size)
    const { cwd = '.', createdAt } = session.log.header
    const ledgerWith = (allow: RuleSet): WhatIf =>
      new WhatIf(settings, { file, digest: DIGEST, rules: { ...rules, allow } })
    const [before, after] = [ledgerWith(rules.allow), ledgerWith(widened)]
    // Damage was reported as the precedents were read.
    for await (const real of momentsOf(session, localPlace(cwd), () => {}, isPermissionCard)) {
      const moment = real.kind === 'call' ? { ...real, workspace: { ...real.workspace, trusted: [DIGEST] } } : real
      const [was, would] = [before.take(moment), after.take(moment)]
      if (moment.kind !== 'call' || !moment.request || was?.verdict !== 'ask' || would?.verdict !== 'allow') continue
      // What a fork inherited is older than the fork. Only here are the risks of 0.1.0's calls known.
      if (moment.time < Math.max(createdAt, search.since ?? 0) || moment.request.risks.length > 0) continue
      for (const rule of new Set(rulesInPart(moment.request.analysis, [config.allow, widened]).flat())) {
        const tally = rule && saved.get(rule)
        if (tally) tally.cards++
        tally?.sessions.add(session)
      }
    }
  }
  return [...saved]
    .map(([{ text }, tally]) => ({
      rule: text,
      workspace: place.repository,
      cards: tally.cards,
      sessions: tally.sessions.size,
    }))
    .filter(({ cards }) => cards > 0)
    .toSorted((left, right) => right.cards - left.cards)
}

function isPermissionCard(entry: CardEntry | DecisionEntry): boolean {
  return entry.kind === 'card' && entry.permission && !entry.budget
}

function allowing(patterns: string[]): RuleSet {
  return compilePolicyFile({ allow: patterns }, '').allow
}

/** For each part of a call that needs leave, the rules that cover it, if any do. */
function rulesInPart(analysis: Analysis, sets: RuleSet[]): (Rule[] | undefined)[] {
  const coverage = new Coverage(analysis, sets)
  return partsToCover(analysis).map(part => coverage.of(part))
}

/** None unless they cover the whole call. */
function rulesCovering(analysis: Analysis, sets: RuleSet[]): Rule[] {
  const found = rulesInPart(analysis, sets)
  return found.every(rules => rules !== undefined) ? found.flat() : []
}
