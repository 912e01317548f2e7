// The words for one call's way through the engine.
import type { Analysis } from '../analysis/analyze.ts'
import type { Risk } from '../analysis/risk/risk.ts'
import type { Ask } from '../rules/types.ts'
import type { Cause } from './causes.ts'
import type { DecisionEntry } from './entry.ts'
import type { RepositoryPolicy } from './settings.ts'

/** A call, and all that was found out about it before it is decided. */
export interface Request extends Pick<DecisionEntry, 'callId' | 'agent' | 'label'> {
  analysis: Analysis
  risks: Risk[]
  /** Another plugin wants it approved. */
  othersAsk?: { reason?: string }
  /** What the user has said yes to so far, and how dsh's approval ended if that is what asked. */
  agreed?: { permission?: Ask; outcome?: string }
}

type Basis = Pick<DecisionEntry, 'by' | 'rule' | 'source' | 'reason' | 'grants' | 'outcome'> & {
  /** The index of the analysis's part that decided. */
  part?: number
}

export interface Allowance extends Basis {
  kind: 'run'
  counted: boolean
  /** The sandbox mode whose prompt the gate answers for this call. */
  escalation?: string
}

export interface Denial extends Basis {
  kind: 'deny'
  cause: Cause
  risks?: Risk[]
  /** What would have been asked, had there been somebody to ask. */
  permission?: Ask
  /** The rule for this very call, if one can be written. */
  exactRule?: string
}

export interface Question {
  kind: 'ask'
  permission?: Ask
  /** The repository's policy, if trusting it would allow the call. */
  trust?: RepositoryPolicy
  /** By how many changes a yes would extend the budget, if that is spent. */
  budget?: number
  othersAsk?: Request['othersAsk']
  escalation?: string
}

export interface Answer {
  permission?: 'once' | 'session' | 'workspace' | 'trust' | 'deny'
  budget?: 'more' | 'rest' | 'stop'
  outcome?: string
}
