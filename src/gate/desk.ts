import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Decision } from '../ledger/decide.ts'
import type { Ledger } from '../store/ledger.ts'
import type { GatedCall, Outcome } from './call.ts'
import { Inquiry } from './inquiry.ts'
import type { OthersAsk } from './prompt.ts'

/** Where calls wait for the user: one card at a time for each root session. */
export class Desk {
  readonly #busy = new Set<Ledger>()
  readonly #closed = new AbortController()

  /** Takes every open card away. */
  close(): void {
    this.#closed.abort()
  }

  get closed(): boolean {
    return this.#closed.signal.aborted
  }

  /** Decides the call anew after every answer and every change to the ledger, until nothing is left to ask. */
  async settle(call: GatedCall, first: Decision, othersAsk?: OthersAsk): Promise<Outcome> {
    const { ledger, ledgers } = call
    const signal = AbortSignal.any([call.exec.signal, this.#closed.signal])
    const inquiry = new Inquiry(call, othersAsk)
    for (let decision = first; ; decision = call.decide()) {
      const next = inquiry.next(decision)
      if (next.verdict === 'deny') return call.deny(next)
      if (next.verdict === 'allow') return call.allow(next, inquiry.outcome)

      if (this.#busy.has(ledger)) {
        await once(ledgers.events, 'change', { signal }).catch(() => {})
        if (signal.aborted) return this.interrupt(call)
        continue
      }
      this.#busy.add(ledger)
      try {
        const reply = await inquiry.ask(next, signal)
        if (signal.aborted) return this.interrupt(call)
        const refused = reply && inquiry.take(next, reply)
        if (refused) return call.deny(refused)
      } finally {
        this.#busy.delete(ledger)
        ledgers.events.emit('change')
      }
    }
  }

  async interrupt(call: GatedCall): Promise<Outcome> {
    if (!this.closed) return call.deny({ by: 'user', cause: 'cancelled' })
    const outcome = call.deny({ by: 'error', cause: 'unloaded' })
    // On a reload, the agent's next call must not slip through before the new gate is up.
    await sleep(0)
    return outcome
  }
}
