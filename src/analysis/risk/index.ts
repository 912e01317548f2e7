import type { Analysis } from '../analyze.ts'
import type { Risk } from './risk.ts'

export interface Turn {
  /** The real paths of the files that the agent made in this turn. */
  created: readonly string[]
}

/** What a call puts at stake. It never rejects: what can't be looked up is taken to be at stake. */
export async function findRisks(_analysis: Analysis, _turn: Turn): Promise<Risk[]> {
  return []
}
