import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { PreToolDecision, ToolExecution } from '@deepseek-ai/dsh-tools'
import { pauseGoal } from '../host/goals.ts'
import { whyAborted } from '../host/tools.ts'
import type { Allowance, Denial, Request } from '../ledger/call.ts'
import type { DecisionEntry, Mode } from '../ledger/entry.ts'
import type { Happening } from '../ledger/step.ts'
import type { Ledger } from '../store/ledger.ts'
import type { Store } from '../store/store.ts'
import { ask } from './ask.ts'
import { requestFor } from './request.ts'

export interface Admission {
  request: Request
  decision: DecisionEntry
  result: Allowance | Denial
}

/** A root session shows one card at a time. */
const asking = new WeakSet<Ledger>()

/** Drives the engine until a call is decided. `others` is what the other listeners said; `closed` ends every wait. */
export async function admit(
  store: Store,
  exec: ToolExecution,
  agent: Agent,
  others: PreToolDecision,
  closed: AbortSignal,
): Promise<Admission> {
  const ledger = store.ledgerOf(agent)
  let request: Request = {
    ...(await requestFor(store, agent, exec)),
    othersAsk: others.kind === 'ask' ? others : undefined,
  }
  let channel: Mode['channel'] | undefined
  // The disk may have changed while the call waited.
  const lookAgain = async (): Promise<Request> => (request = { ...request, ...(await requestFor(store, agent, exec)) })
  const interruption = (): Happening | undefined => {
    if (closed.aborted) return { kind: 'interrupted', request, cause: 'unloaded' }
    if (others.kind !== 'allow' && others.kind !== 'ask') return { kind: 'interrupted', request, cause: 'other' }
    return exec.signal.aborted ? { kind: 'interrupted', request, cause: whyAborted(exec) } : undefined
  }

  for (let pending: Happening | undefined; ;) {
    const happening: Happening = interruption() ?? pending ?? { kind: 'call', request, queued: asking.has(ledger) }
    pending = undefined
    try {
      const { entries, next } = ledger.apply(happening, channel)
      if (entries.some(entry => entry.kind === 'budget' && entry.action === 'stopped'))
        pauseGoal(store.ctx, ledger.root)
      if (next.kind === 'run' || next.kind === 'deny') {
        // On a reload, the agent's next call must not slip through before the new gate is up.
        if (closed.aborted) await sleep(0)
        return { request, decision: entries.at(-1) as DecisionEntry, result: next }
      }
      const signal = AbortSignal.any([exec.signal, closed])
      if (next.kind === 'again') request = next.request
      else if (next.kind === 'wait') await once(store.events, 'change', { signal }).then(lookAgain, () => {})
      else if (next.kind === 'ask') {
        asking.add(ledger)
        try {
          const reply = await ask({ store, ledger, exec, agent, request, question: next, channel }, signal)
          if (!signal.aborted) await lookAgain()
          if (reply?.kind === 'unavailable') channel = reply.channel
          else if (reply) pending = { ...reply, request, question: next }
        } finally {
          asking.delete(ledger)
          store.events.emit('change')
        }
      }
    } catch (error) {
      // If even the denial can't be written, the log itself is what failed.
      if (happening.kind === 'interrupted') throw error
      pending = { kind: 'interrupted', request, cause: 'error', reason: (error as Error).message }
    }
  }
}
