import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { callEventOf, endsUnfinished } from '../host/log-calls.ts'
import type { Moment } from './row.ts'

export type When = Pick<Moment, 'time' | 'turn'>

/** Finds the calls that dsh logged and the gate did not: it was not installed, or not running. */
export class UnseenCalls {
  readonly #ended: When[] = []
  readonly #started = new Map<string, When>()
  #sawAny = false

  read(event: SessionEvent, turn: number): void {
    const found = callEventOf(event)
    if (found?.kind === 'start') this.#started.set(found.callId, { time: event.time, turn })
    const started = found?.kind === 'end' && this.#started.get(found.callId)
    if (!started || endsUnfinished(event)) return
    this.#ended.push(started)
    this.#started.delete(found.callId)
  }

  saw(callId: string): void {
    this.#sawAny = true
    this.#started.delete(callId)
  }

  /** Where the gate is at work, a call that never finished may just not have reached it. */
  all(): When[] {
    return this.#sawAny ? this.#ended : [...this.#ended, ...this.#started.values()]
  }
}
