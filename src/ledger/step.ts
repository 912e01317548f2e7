import { maskSecrets } from '../analysis/secrets.ts'
import { budgetEntry, entriesForPrompt, type Prompt } from './budget.ts'
import type { Allowance, Answer, Denial, Question, Request } from './call.ts'
import { decide } from './decide.ts'
import type { BlockedEntry, DecisionEntry, Entry } from './entry.ts'
import { cardEntry, decisionEntry, grantEntry, trustEntry } from './records.ts'
import type { Context, State } from './state.ts'

export type Happening =
  /** A call came, or is decided anew. `queued`: another call's card is open. */
  | { kind: 'call'; request: Request; queued?: boolean }
  | { kind: 'answer'; request: Request; question: Question; answer: Answer }
  | { kind: 'timeout'; request: Request; question: Question }
  /** It ended before it was decided. */
  | { kind: 'interrupted'; request: Request; cause: keyof typeof INTERRUPTED_BY; reason?: string }
  /** It was let through, and stopped before its body. */
  | { kind: 'blocked'; decision: DecisionEntry; cause: BlockedEntry['cause'] }
  | { kind: 'prompt'; prompt: Prompt }

export type Next =
  | Allowance
  | Denial
  | Question
  | { kind: 'wait' }
  /** Fold the entries, then decide this request. */
  | { kind: 'again'; request: Request }
  | { kind: 'done' }

export interface Step {
  entries: Entry[]
  next: Next
}

const INTERRUPTED_BY = {
  cancelled: 'user',
  abandoned: 'other',
  other: 'other',
  unloaded: 'error',
  error: 'error',
} as const

/** The engine. The live gate, replay and every preview drive it, so they can't disagree. */
export function step(state: State, happening: Happening, context: Context): Step {
  switch (happening.kind) {
    case 'call': {
      const { request, queued } = happening
      const next = decide(request, state, context)
      if (next.kind !== 'ask') return { entries: [decisionEntry(request, next, context.mode)], next }
      if (queued) return { entries: [], next: { kind: 'wait' } }
      // Another plugin's question alone is no card of ours: dsh logs it as an approval.
      return { entries: next.permission || next.budget ? [cardEntry(request, next, context.mode)] : [], next }
    }
    case 'answer':
      return afterAnswer(happening, context)
    case 'timeout': {
      const { request, question } = happening
      const stop = question.budget ? [budgetEntry('stopped', 'card')] : []
      return denied(request, { ...askedAbout(question), by: 'unattended', cause: 'timeout' }, context, stop)
    }
    case 'interrupted': {
      const { request, cause, reason } = happening
      return denied(request, { by: INTERRUPTED_BY[cause], cause, reason: reason && maskSecrets(reason) }, context)
    }
    case 'blocked': {
      const { callId, agent, tool, counted, files, creates } = happening.decision
      const entry = { callId, agent, tool, counted, files, creates, cause: happening.cause }
      return { entries: [{ kind: 'blocked', ...entry }], next: { kind: 'done' } }
    }
    case 'prompt':
      return { entries: entriesForPrompt(happening.prompt, state.budget, context.settings), next: { kind: 'done' } }
  }
}

function afterAnswer({ request, question, answer }: Happening & { kind: 'answer' }, context: Context): Step {
  const { permission, budget, outcome } = answer
  const entries: Entry[] = []
  if (permission === 'session' || permission === 'workspace') {
    for (const offer of question.permission?.offers ?? []) {
      entries.push(grantEntry({ ...offer, callId: request.callId }, permission, context))
    }
  }
  if (permission === 'trust' && question.trust) entries.push(trustEntry(question.trust, context.time))
  if (budget === 'more') entries.push(budgetEntry('extended', 'card', question.budget))
  else if (budget) entries.push(budgetEntry(budget === 'rest' ? 'released' : 'stopped', 'card'))

  const cause = budget === 'stop' ? 'stop' : permission === 'deny' ? 'denied' : undefined
  if (cause) {
    return denied(
      request,
      { ...askedAbout(question), by: question.othersAsk ? 'other' : 'user', cause, outcome },
      context,
      entries,
    )
  }
  const agreed = { permission: question.permission ?? request.agreed?.permission, outcome }
  return { entries, next: { kind: 'again', request: { ...request, agreed } } }
}

function askedAbout({ permission }: Question): Pick<Denial, 'rule' | 'source' | 'part'> {
  return { rule: permission?.rule, source: permission?.source, part: permission?.part }
}

function denied(request: Request, why: Omit<Denial, 'kind'>, { mode }: Context, before: Entry[] = []): Step {
  const next: Denial = { ...why, kind: 'deny' }
  return { entries: [...before, decisionEntry(request, next, mode)], next }
}
