import type { Risk } from '../analysis/risk/risk.ts'

/** A rule as the config spells it. */
export type RuleSource =
  | string
  | { match: string; args?: Record<string, string>; in?: string; reason?: string; except?: string[]; once?: boolean }

/** Rules that forbid, as deny and ask rules do, are read widely. Those that allow are read narrowly. */
export type Stance = 'forbid' | 'allow'

/** What a card offers to remember. */
export interface Offer {
  /** A rule in the rule language. */
  pattern: string
  /** The `text` of each ask rule on whose card it was made. */
  answers?: string[]
  /** The sandbox mode whose escalation it was made for. */
  escalation?: string
  /** What the call was, if the pattern is its digest. */
  about?: string
}

export interface Grant extends Offer {
  id: string
  /** The call on whose card it was made. A grant that the user typed has none. */
  callId?: string
  /** It is a remembered denial. */
  deny?: true
  /** The folder below the repository's root where its paths start. Those of 0.1.0 have none. */
  folder?: string
}

/**
 * `unclear`: a deny or ask rule may match, but the call can't be read well enough to tell.
 * `ungated`: it starts an agent whose calls never reach the gate.
 */
export type AskCause = 'rule' | 'unclear' | 'protected' | 'risk' | 'ungated' | 'default' | 'escalation'

/** The rule that decided: its text, the file that it came from, and the reason that it gives. */
export interface Citation {
  rule: string
  source?: string
  reason?: string
}

/** The index of the analysis's part that a rule matches, or that holds the first risk. */
interface Blame {
  part?: number
}

export interface Ask extends Partial<Citation>, Blame {
  verdict: 'ask'
  cause: AskCause
  /** Empty when the call can only be allowed once. */
  offers: Offer[]
  /** Those that no rule or grant covers, whatever the cause. */
  risks: Risk[]
}

/** What the rules and grants say of one call. */
export type Ruling =
  | ({ verdict: 'deny'; by: 'rule' } & Citation & Blame)
  | ({ verdict: 'deny'; by: 'grant'; grants: Grant[] } & Blame)
  | ({ verdict: 'deny'; by: 'risk'; risks: Risk[] } & Blame)
  | { verdict: 'allow'; by: 'read' | 'default' }
  | ({ verdict: 'allow'; by: 'rule' } & Citation)
  | { verdict: 'allow'; by: 'grant'; grants: Grant[] }
  | Ask
