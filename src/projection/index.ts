import { budgetSchema, grantsSchema, type Budget, type Grants, type Projection } from '../ledger/state.ts'
import { evolveBudget, FRESH_BUDGET } from './budget.ts'
import { evolveGrants, NO_GRANTS } from './grants.ts'

export const grantsProjection: Projection<Grants> = {
  key: 'grantLedgerGrants',
  version: 1,
  schema: grantsSchema,
  initial: NO_GRANTS,
  evolve: evolveGrants,
}

export const budgetProjection: Projection<Budget> = {
  key: 'grantLedgerBudget',
  version: 1,
  schema: budgetSchema,
  initial: FRESH_BUDGET,
  evolve: evolveBudget,
}
