import type { TabApi } from '../commands/tab.ts'
import type { Rpc } from './dsh.ts'

export type Api = <Name extends keyof TabApi>(
  name: Name,
  request: Parameters<TabApi[Name]>[0],
) => Promise<ReturnType<TabApi[Name]>>

/** Where `serveClient` puts the endpoints: on early hosts, and on later ones. */
const CHANNELS = ['/grant-ledger', '/api']

/** Undefined if the host serves the tab on no channel. */
export async function findApi(rpc: Rpc): Promise<Api | undefined> {
  for (const channel of CHANNELS) {
    const api = apiOn(rpc, channel)
    if (await api('grant-ledger.hello', {}).catch(() => false)) return api
  }
  return undefined
}

function apiOn(rpc: Rpc, channel: string): Api {
  return async (name, request) => {
    const result = await rpc.call(channel, name, request)
    if (!result.ok) throw new Error(result.error.message)
    return result.value as ReturnType<TabApi[typeof name]>
  }
}
