import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { PreToolDecision, ToolExecution } from '@deepseek-ai/dsh-tools'
import { stopRounds } from '../host/goals.ts'
import { callsAfter, whyAborted } from '../host/tools.ts'
import type { Allowance, Denial, Question, Request } from '../ledger/call.ts'
import type { DecisionEntry, Mode } from '../ledger/entry.ts'
import type { Happening } from '../ledger/step.ts'
import type { Ledger } from '../store/ledger.ts'
import type { Store } from '../store/store.ts'
import { ask } from './ask.ts'
import { requestFor } from './request.ts'

export interface Gate extends Store {
  /** Aborts when the plugin unloads. */
  closed: AbortSignal
  /** Runs the `/grants` lines in a text, and returns what each prints. */
  runGrants(agent: Agent, text: string): Promise<string[]>
}

export interface Admission {
  request: Request
  decision: DecisionEntry
  result: Allowance | Denial
  /** What the user typed into the call's cards. It is for the model, and never logged. */
  typed: string[]
}

/** A root session shows one card at a time. This holds the calls that need one, the card's own first. */
const queues = new WeakMap<Ledger, Set<ToolExecution>>()

/** Drives the engine until a call is decided. `others` is what the other listeners said. */
export async function admit(
  gate: Gate,
  exec: ToolExecution,
  agent: Agent,
  others: PreToolDecision,
): Promise<Admission> {
  const ledger = gate.ledgerOf(agent)
  const queue = queues.get(ledger) ?? new Set()
  queues.set(ledger, queue)
  const typed: string[] = []
  let request: Request = {
    ...(await requestFor(gate, agent, exec)),
    othersAsk: others.kind === 'ask' ? others : undefined,
  }
  /** Replaces a way of asking that turned out not to be there. */
  let channel: Mode['channel'] | undefined
  const mode = (): Mode => ({ ...ledger.mode, ...(channel && { channel }) })
  let printed: string | undefined

  /** The disk may have changed while the call waited. */
  async function lookAgain(): Promise<undefined> {
    request = { ...request, ...(await requestFor(gate, agent, exec)) }
  }

  async function hear(question: Question, signal: AbortSignal): Promise<Happening | undefined> {
    const card = { ...ledger.situation(mode()), request, question, printed, others: queue.size - 1 + callsAfter(exec) }
    const reply = await ask({ store: gate, ledger, exec, card }, signal)
    if (signal.aborted) return undefined
    if (reply?.kind === 'unavailable') channel = reply.channel
    printed = reply?.kind === 'command' ? (await gate.runGrants(agent, reply.text)).join('\n') : undefined
    if (reply && 'text' in reply && reply.text) typed.push(reply.text)
    await lookAgain()
    return reply?.kind === 'answer' || reply?.kind === 'timeout' ? { ...reply, request, question } : undefined
  }

  function interruption(): Happening | undefined {
    if (gate.closed.aborted) return { kind: 'interrupted', request, cause: 'unloaded' }
    if (others.kind !== 'allow' && others.kind !== 'ask') return { kind: 'interrupted', request, cause: 'other' }
    return exec.signal.aborted ? { kind: 'interrupted', request, cause: whyAborted(exec) } : undefined
  }

  for (let heard: Happening | undefined; ;) {
    const [first = exec] = queue
    const happening: Happening = interruption() ?? heard ?? { kind: 'call', request, queued: first !== exec }
    try {
      const { entries, next } = ledger.apply(happening, mode())
      if (entries.some(entry => entry.kind === 'budget' && entry.action === 'stopped'))
        stopRounds(gate.ctx, ledger.root)
      heard = undefined
      if (next.kind === 'again') request = next.request
      else if (next.kind === 'wait' || next.kind === 'ask') {
        queue.add(exec)
        const signal = AbortSignal.any([exec.signal, gate.closed])
        heard = await (next.kind === 'ask'
          ? hear(next, signal)
          : once(gate.events, 'change', { signal }).then(lookAgain, () => undefined))
      } else if (next.kind !== 'done') {
        if (queue.delete(exec)) gate.events.emit('change')
        // On a reload, the agent's next call must not slip through before the new gate is up.
        if (gate.closed.aborted) await sleep(0)
        return { request, decision: entries.at(-1) as DecisionEntry, result: next, typed }
      }
    } catch (error) {
      heard = { kind: 'interrupted', request, cause: 'error', reason: (error as Error).message }
      // If even the denial can't be written, the log itself is what failed.
      if (happening.kind !== 'interrupted') continue
      if (queue.delete(exec)) gate.events.emit('change')
      throw error
    }
  }
}
