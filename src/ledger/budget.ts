import type { Analysis } from '../analysis/analyze.ts'
import { matches } from '../rules/judge.ts'
import { consents } from './consent.ts'
import type { BudgetEntry, Mode } from './entry.ts'
import { whyUnattended } from './mode.ts'
import { filesOf } from './records.ts'
import type { Settings } from './settings.ts'
import type { Budget } from './state.ts'

/** A message that prompts the root session's agent. A guest is anyone but the session's owner. */
export type Prompt = { from: 'user'; text: string } | { from: 'goal'; round: number } | { from: 'schedule' | 'guest' }

const REMIND_EVERY = 5

export function usesBudget(analysis: Analysis, budget: Budget, { include, exclude, count }: Settings): boolean {
  if (!analysis.counts || (include && !matches(analysis, include).some)) return false
  if (exclude && matches(analysis, exclude).all) return false
  if (count === 'calls' || analysis.changesMore) return true
  const files = filesOf(analysis)
  return files.length < analysis.targets.length || files.some(file => !budget.changed.includes(file))
}

/** The count at which the budget card comes. */
export function limitOf(budget: Budget, settings: Pick<Settings, 'hardLimit'>): number {
  return Math.max(settings.hardLimit, budget.extendedTo + 1)
}

export function isSpent(budget: Budget, mode: Mode, settings: Settings): boolean {
  return binds(budget, mode, settings) && budget.used + 1 >= limitOf(budget, settings)
}

/** What the model is told after a step that took the count up from `before`. */
export function noticeTier(
  budget: Budget,
  before: number,
  mode: Mode,
  settings: Settings,
): 'reminder' | 'warning' | undefined {
  if (budget.used === 0 || budget.stopped || !binds(budget, mode, settings)) return undefined
  // Stopping to ask is no use to a goal, with nobody there, or once the user has allowed more.
  const canAsk = !budget.automatic && !whyUnattended(mode) && budget.used > budget.extendedTo
  if (budget.used > settings.freeLimit && canAsk) return 'warning'
  const isDue = before === 0 || Math.floor(budget.used / REMIND_EVERY) > Math.floor(before / REMIND_EVERY)
  return isDue || settings.reminderText !== undefined ? 'reminder' : undefined
}

/** What a prompt does to the budget. Nothing is logged when nothing would change. */
export function entriesForPrompt(prompt: Prompt, budget: Budget, settings: Settings): BudgetEntry[] {
  const inUse = budget.used > 0 || budget.extendedTo > 0 || budget.lifted || budget.stopped
  const reset = (cause: BudgetEntry['cause']): BudgetEntry[] => (inUse ? [budgetEntry('reset', cause)] : [])
  if (prompt.from === 'goal') {
    if (prompt.round === 1) return budget.ownGoal ? [] : reset('goal')
    // A stop pauses the goal, so a later round means that the user resumed it.
    return budget.stopped ? [budgetEntry('resumed', 'goal')] : []
  }
  if (prompt.from !== 'user') {
    return (prompt.from === 'guest' ? settings.resetOnUserMessage : !budget.ownSchedule) ? reset(prompt.from) : []
  }
  if (budget.stopped && budget.sentBeforeStop) return []
  const saidWord = consents(prompt.text, settings.confirmWord)
  if (saidWord && settings.resetOnConfirm) return reset('word')
  const entries = settings.resetOnUserMessage ? reset('message') : []
  if (saidWord) return [...entries, budgetEntry('released', 'word')]
  if (budget.lifted && budget.interjected) return [...entries, budgetEntry('released', 'kept')]
  return entries.length === 0 && (budget.lifted || budget.stopped) ? [budgetEntry('resumed', 'message')] : entries
}

export function budgetEntry(action: BudgetEntry['action'], cause: BudgetEntry['cause'], more?: number): BudgetEntry {
  return { kind: 'budget', action, cause, more }
}

/** False where the budget is lifted, or only counts. */
export function binds(budget: Budget, mode: Mode, settings: Settings): boolean {
  return !budget.lifted && (settings.hardLimitIsSet || !whyUnattended(mode))
}
