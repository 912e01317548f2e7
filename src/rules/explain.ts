import { analyze } from '../analysis/analyze.ts'
import { judge } from './judgement.ts'
import type { Policy } from './judgement.ts'
import { offersFor } from './offers.ts'
import { localPlace } from '../analysis/place.ts'
import { compileRules } from './sets.ts'
import type { Effect, RuleSource } from '../analysis/types.ts'

export interface ExplainedCall {
  tool: string
  arguments?: unknown
  /** The workspace. By default, the current directory. */
  cwd?: string
}

/** The plugin's config, of which only these keys bear on one call. */
export interface ExplainConfig {
  deny?: RuleSource[] | null
  ask?: RuleSource[] | null
  allow?: RuleSource[] | null
  askFor?: Policy['askFor'] | null
  [key: string]: unknown
}

export interface Explanation {
  effect: Effect
  verdict: 'allow' | 'ask' | 'deny'
  /** The rule that decided, if one did. */
  rule?: string
  /** The patterns that a card would offer for the call. */
  remember: string[]
}

/** What the gate would make of a call, before any grant. */
export async function explain(call: ExplainedCall, config: ExplainConfig = {}): Promise<Explanation> {
  const askFor = config.askFor ?? 'mcp'
  const [deny, ask, allow] = [config.deny, config.ask, config.allow].map(rules => compileRules(rules ?? []))
  const analysis = await analyze({ tool: call.tool, arguments: call.arguments }, localPlace(call.cwd ?? '.'))
  const judgement = judge(analysis, { deny: deny!, ask: ask!, allow: allow!, askFor }, [])
  const changes = judgement.verdict === 'allow' ? analysis.parts.filter(part => part.role === 'change') : []
  const offers = judgement.verdict === 'ask' ? judgement.offers : offersFor(analysis, [], changes)
  return {
    effect: analysis.effect,
    verdict: judgement.verdict,
    ...('rule' in judgement && { rule: judgement.rule }),
    remember: offers.map(offer => offer.pattern),
  }
}
