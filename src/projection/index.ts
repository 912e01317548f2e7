import type { Fact, Mode } from '../ledger/entry.ts'
import { USUAL_MODE } from '../ledger/mode.ts'
import type { Settings } from '../ledger/settings.ts'
import {
  budgetSchema,
  grantsSchema,
  type Budget,
  type Grants,
  type Projection,
  type Situation,
  type State,
} from '../ledger/state.ts'
import { evolveBudget, FRESH_BUDGET } from './budget.ts'
import { evolveGrants, NO_GRANTS } from './grants.ts'

export const grantsProjection: Projection<Grants> = {
  key: 'grantLedgerGrants',
  version: 2,
  schema: grantsSchema,
  initial: NO_GRANTS,
  evolve: evolveGrants,
}

export const budgetProjection: Projection<Budget> = {
  key: 'grantLedgerBudget',
  version: 2,
  schema: budgetSchema,
  initial: FRESH_BUDGET,
  evolve: evolveBudget,
}

/** Both folds at once, where dsh doesn't run them. */
export function evolve({ budget, session, workspace }: State, fact: Fact): State {
  return { budget: evolveBudget(budget, fact), session: evolveGrants(session, fact), workspace }
}

export const newId = (): string => crypto.randomUUID().slice(0, 8)

/** A session in which nothing has happened, for previews and replay. */
export function newSession(settings: Settings, mode: Mode = USUAL_MODE): Situation {
  const state = { budget: FRESH_BUDGET, session: NO_GRANTS, workspace: NO_GRANTS }
  return { state, context: { time: Date.now(), mode, settings, folder: '', newId } }
}
