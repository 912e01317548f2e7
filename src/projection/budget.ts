import type { BudgetEntry, DecisionEntry, Fact } from '../ledger/entry.ts'
import type { Budget } from '../ledger/state.ts'

export const FRESH_BUDGET: Budget = {
  used: 0,
  changed: [],
  created: [],
  extendedTo: 0,
  lifted: false,
  stopped: false,
  turn: 0,
  running: false,
  interjected: false,
  sentBeforeStop: false,
  automatic: false,
  ownGoal: false,
  ownSchedule: false,
}

/** Past this many, the oldest file is forgotten: it counts again, and removing it asks. */
const MOST_FILES = 1000

function latest(files: string[], more: string[] = []): string[] {
  if (more.length === 0) return files
  const all = files.concat(more)
  all.splice(0, all.length - MOST_FILES)
  return all
}

export function evolveBudget(state: Budget, fact: Fact): Budget {
  const change = changeOf(state, fact)
  return change ? { ...state, ...change } : state
}

function changeOf(state: Budget, fact: Fact): Partial<Budget> | undefined {
  switch (fact.kind) {
    case 'decision':
      return fact.cause ? undefined : changeByCall(state, fact)
    case 'blocked': {
      const { counted, files = [], creates = [] } = fact
      const created = state.created.filter(file => !creates.includes(file))
      if (!counted) return { created }
      return {
        created,
        used: Math.max(0, state.used - 1),
        changed: state.changed.filter(file => !files.includes(file)),
      }
    }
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
      if (fact.from === 'goal') return { automatic: true, ownGoal: false }
      return { automatic: fact.from === 'schedule', created: [] }
    default:
      return undefined
  }
}

function changeByCall(state: Budget, { tool, counted, files, creates }: DecisionEntry): Partial<Budget> | undefined {
  if (!counted && !creates && !/^(create_goal|schedule_)/.test(tool)) return undefined
  return {
    used: state.used + Number(counted),
    changed: counted ? latest(state.changed, files) : state.changed,
    created: latest(state.created, creates),
    ownGoal: state.ownGoal || tool === 'create_goal',
    ownSchedule: state.ownSchedule || tool === 'schedule_create' || tool === 'schedule_update',
  }
}

function changeByEntry(state: Budget, { action, cause, more = 0 }: BudgetEntry): Partial<Budget> {
  switch (action) {
    case 'reset':
      // Only the user ends a stop.
      return {
        used: 0,
        changed: [],
        extendedTo: 0,
        lifted: false,
        stopped: state.stopped && (cause === 'schedule' || cause === 'guest'),
      }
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
