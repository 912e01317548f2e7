import type { Pulse } from '../commands/tab/api.ts'
import type { Api } from './api.ts'

/** However busy the agent is, the page asks at most this often. */
const PAUSE_MS = 200
export const RETRY_MS = 2000

export const sleep = (ms: number): Promise<void> => new Promise(resolve => setTimeout(resolve, ms))

/** Tells the page when something has changed, by one request that the server holds until then. */
export class Feed {
  pulse: Pulse | undefined
  readonly #listeners = new Set<() => void>()

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  next(): Promise<void> {
    return new Promise(resolve => {
      const stop = this.subscribe(() => resolve(stop()))
    })
  }

  /** A browser allows six connections to a host over all its tabs, so a hidden one holds none. */
  followWhileVisible(api: Api): () => void {
    let visit: AbortController | undefined
    const update = (): void => {
      visit?.abort()
      visit = new AbortController()
      if (!document.hidden) void this.#follow(api, visit.signal)
    }
    update()
    document.addEventListener('visibilitychange', update)
    return () => {
      visit?.abort()
      document.removeEventListener('visibilitychange', update)
    }
  }

  async #follow(api: Api, signal: AbortSignal): Promise<void> {
    let seen: string | undefined
    while (!signal.aborted) {
      const pulse = await api('pulse', { seen }, signal).catch(() => undefined)
      if (signal.aborted) return
      this.pulse = pulse ?? this.pulse
      // After a failure too: each part of the page then finds out for itself, and says so.
      for (const listener of this.#listeners) listener()
      seen = pulse?.revision
      await sleep(pulse ? PAUSE_MS : RETRY_MS)
    }
  }
}
