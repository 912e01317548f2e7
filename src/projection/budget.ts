import { produce } from 'immer'
import type { BudgetEntry, Fact } from '../ledger/entry.ts'
import type { Budget } from '../ledger/state.ts'

export const FRESH_BUDGET: Budget = {
  used: 0,
  extendedTo: 0,
  lifted: false,
  stopped: false,
  turn: 0,
  running: false,
  interjected: false,
  sentBeforeStop: false,
  automatic: false,
}

export function evolveBudget(state: Budget, fact: Fact): Budget {
  const change = changeOf(state, fact)
  return change ? produce(state, draft => void Object.assign(draft, change)) : state
}

function changeOf(state: Budget, fact: Fact): Partial<Budget> | undefined {
  switch (fact.kind) {
    case 'decision':
      return fact.counted ? { used: state.used + 1 } : undefined
    case 'blocked':
      return fact.counted ? { used: Math.max(0, state.used - 1) } : undefined
    case 'budget':
      return changeByEntry(state, fact)
    case 'unreadable':
      // It may have been a counted change, or the end of a lift or an extension.
      return { used: state.used + 1, lifted: false, extendedTo: 0 }
    case 'turn':
      return { turn: fact.turn, running: fact.running }
    case 'sent':
      return { interjected: state.running, sentBeforeStop: false }
    case 'prompted':
      return { automatic: fact.automatic }
    default:
      return undefined
  }
}

function changeByEntry(state: Budget, { action, cause, more = 0 }: BudgetEntry): Partial<Budget> {
  switch (action) {
    case 'reset':
      // The agent can set a schedule itself, so a scheduled run doesn't end a stop.
      return { used: 0, extendedTo: 0, lifted: false, stopped: state.stopped && cause === 'schedule' }
    case 'resumed':
      return { lifted: false, stopped: false }
    case 'released':
      return { lifted: true, stopped: false }
    case 'extended':
      return { extendedTo: state.used + more }
    case 'stopped':
      return { lifted: false, stopped: true, sentBeforeStop: state.interjected }
  }
}
