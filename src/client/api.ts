import type { TabApi } from '../commands/tab/api.ts'
import type { Rpc } from './dsh.ts'

export type Api = <Name extends keyof TabApi>(
  name: Name,
  request: Parameters<TabApi[Name]>[0],
  signal?: AbortSignal,
) => Promise<ReturnType<TabApi[Name]>>

/** Where `serveClient` puts the endpoints: on dsh 0.2, and on 0.1. */
const CHANNELS = ['/api', '/grant-ledger']
/** Longer than the server holds a request for the pulse. */
const PATIENCE_MS = 15_000

/** Tries each channel until one has answered, and then keeps to that one. */
export function apiOn(rpc: Rpc): Api {
  let channels = CHANNELS
  return async (name, request, signal) => {
    const limit = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])])
    let failure: unknown
    for (const channel of channels) {
      const result = await rpc.call(channel, `grant-ledger.${name}`, request, limit).catch(error => {
        failure ??= error
      })
      if (!result) continue
      channels = [channel]
      if (result.ok) return result.value as ReturnType<TabApi[typeof name]>
      throw new Error(result.error.message)
    }
    throw failure
  }
}
