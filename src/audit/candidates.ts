import { analyze } from '../analysis/analyze.ts'
import type { Analysis } from '../analysis/facts.ts'
import { findRisks } from '../analysis/risk/index.ts'
import type { Place } from '../analysis/types.ts'
import { decide } from '../ledger/decide.ts'
import type { Settings } from '../ledger/settings.ts'
import type { Situation } from '../ledger/state.ts'
import { newSession } from '../projection/index.ts'
import { Coverage } from '../rules/cover.ts'
import { partsToCover } from '../rules/judge.ts'
import type { Rule } from '../rules/rule.ts'
import { compilePolicyFile, RuleSet, type Rules } from '../rules/sets.ts'
import { policyOf } from '../store/policy-file.ts'

export interface Suggestion {
  rule: string
  /** The root of the repository that it is for. */
  workspace: string
  /** How many cards would not have come. One for a call that needs two of the rules counts for both. */
  cards: number
  sessions: number
}

/** The rules that a card offered, and the cards that they are proved to save together. */
interface Remedy {
  rules: Rule[]
  situation: Situation
  cards: number
  sessions: Set<string>
}

const LEAST_CARDS = 2

/** The allow rules that one repository's history speaks for. */
export class Candidates {
  /** The calls that no rule may cover. */
  readonly unwanted: Analysis[] = []
  /** The patterns of all the grants that were made. */
  readonly granted = new Set<string>()
  readonly #place: Place
  readonly #settings: Settings
  readonly #policy: Rules
  readonly #asIs: Situation
  readonly #remedies = new Map<string, Remedy>()

  constructor(place: Place, settings: Settings) {
    this.#place = place
    // The calls that are replayed did get a card, whatever `askFor` says by now.
    this.#settings = { ...settings, askFor: 'changes' }
    this.#policy = policyOf(place)?.rules ?? compilePolicyFile({}, '')
    this.#asIs = this.#situationWith([])
  }

  /** Replays an approved call: as things are, to see what it lacks, and with that in the policy file, as proof. */
  replay(analysis: Analysis, session: string): void {
    const decideIn = ({ state, context }: Situation) => decide({ callId: '', analysis, risks: [] }, state, context)
    const asIs = decideIn(this.#asIs)
    const patterns = (asIs.kind === 'ask' && asIs.permission?.offers.map(offer => offer.pattern)) || []
    // A card offers an exact rule for a call such as `git clean -fd`, which was harmless only on the day.
    if (patterns.length === 0 || patterns.some(pattern => /^[^(]*\(=/.test(pattern))) return
    const remedy = this.#remedyOf(patterns)
    if (decideIn(remedy.situation).kind !== 'run') return
    remedy.cards++
    remedy.sessions.add(session)
  }

  async suggestions(): Promise<Suggestion[]> {
    let remedies = [...this.#remedies.values()]
    const risky = new Set<string>()
    for (const { rule } of frequentIn(remedies)) if (await this.#spellsRisk(rule)) risky.add(rule.text)
    const others = [this.#settings.allow, this.#policy.allow, allowing([...this.granted])]

    // Dropping a rule drops the cards that needed it from the counts of the others, and may show another to be unsafe.
    for (;;) {
      const frequent = frequentIn(remedies).filter(({ rule }) => !risky.has(rule.text))
      const sets = [new RuleSet(frequent.map(({ rule }) => rule)), ...others]
      const unsafe = new Set(this.unwanted.flatMap(analysis => rulesCovering(analysis, sets)))
      const kept = new Set(frequent.flatMap(({ rule }) => (unsafe.has(rule) ? [] : rule.text)))
      const left = remedies.filter(({ rules }) => rules.every(rule => kept.has(rule.text)))
      if (left.length === remedies.length) {
        return frequent.map(({ rule, ...counts }) => ({
          rule: rule.text,
          workspace: this.#place.repository,
          ...counts,
        }))
      }
      remedies = left
    }
  }

  #remedyOf(patterns: string[]): Remedy {
    const key = patterns.join('\n')
    if (!this.#remedies.has(key)) {
      const { rules } = allowing(patterns)
      this.#remedies.set(key, { rules, situation: this.#situationWith(rules), cards: 0, sessions: new Set() })
    }
    return this.#remedies.get(key)!
  }

  /** A session with no grant, which trusts the policy file with these allow rules added. */
  #situationWith(added: Rule[]): Situation {
    const { state, context } = newSession(this.#settings)
    const rules = { ...this.#policy, allow: new RuleSet([...this.#policy.allow.rules, ...added]) }
    return {
      state: { ...state, workspace: { ...state.workspace, trusted: ['suggested'] } },
      context: { ...context, policy: { file: '', digest: 'suggested', rules } },
    }
  }

  /** Harmless calls may have been approved under a pattern that also spells a risky one. */
  async #spellsRisk({ tool, pattern }: Rule): Promise<boolean> {
    if (pattern?.kind !== 'command') return false
    const command = pattern.words.filter(word => word !== '*').join(' ')
    const analysis = await analyze({ tool, arguments: { command } }, this.#place)
    return (await findRisks(analysis, { created: [] })).length > 0
  }
}

/** The rules that would save enough cards, the best first. */
function frequentIn(remedies: Remedy[]): { rule: Rule; cards: number; sessions: number }[] {
  const uses = remedies.flatMap(remedy => remedy.rules.map(rule => ({ ...remedy, rule })))
  return [...Map.groupBy(uses, ({ rule }) => rule.text).values()]
    .map(own => ({
      rule: own[0]!.rule,
      cards: own.reduce((sum, { cards }) => sum + cards, 0),
      sessions: new Set(own.flatMap(({ sessions }) => [...sessions])).size,
    }))
    .filter(({ cards }) => cards >= LEAST_CARDS)
    .toSorted((left, right) => right.cards - left.cards || left.rule.text.localeCompare(right.rule.text))
}

function allowing(patterns: string[]): RuleSet {
  return compilePolicyFile({ allow: patterns }, '').allow
}

/** The rules that together cover all of a call. None if a part is left. */
function rulesCovering(analysis: Analysis, sets: RuleSet[]): Rule[] {
  const coverage = new Coverage(analysis, sets)
  const found = partsToCover(analysis).map(part => coverage.of(part))
  return found.every(rules => rules !== undefined) ? found.flat() : []
}
