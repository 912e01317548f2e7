import * as z from 'zod'
import { FILTERS } from '../../audit/tab-view.ts'
import { openRoot, serveClient } from '../../host/web.ts'
import type { Ledger } from '../../store/ledger.ts'
import type { Store } from '../../store/store.ts'
import type { TabApi } from './api.ts'
import { Changes } from './pulse.ts'
import { budgetView, ruleFiles, tabView, type Page } from './views.ts'

const pulseRequest = z.object({ seen: z.string().optional() })
const pageRequest = z.object({ sessionId: z.string(), locale: z.enum(['en', 'zh']) })
const query = z.object({ filter: z.enum(FILTERS), search: z.string(), end: z.int().nonnegative().optional() })
const revokeRequest = z.object({ sessionId: z.string(), id: z.string() })

export function serveTab(store: Store): void {
  const changes = new Changes(store)
  const ledgerOf = async (sessionId: string): Promise<Ledger> => store.ledgerOf(await openRoot(store.ctx, sessionId))
  const pageOf = async (payload: unknown): Promise<Page> => {
    const request = pageRequest.parse(payload)
    const ledger = await ledgerOf(request.sessionId)
    await ledger.refresh()
    changes.watch(ledger.place)
    return { ...request, config: store.config, ledger }
  }
  const endpoints: { [Name in keyof TabApi]: (payload: unknown) => Promise<ReturnType<TabApi[Name]>> } = {
    pulse: async payload => changes.pulseAfter(pulseRequest.parse(payload).seen),
    budget: async payload => budgetView(await pageOf(payload)),
    view: async payload => tabView(await pageOf(payload), query.parse(payload)),
    rules: async payload => ruleFiles(await pageOf(payload)),
    async revoke(payload) {
      const { sessionId, id } = revokeRequest.parse(payload)
      const ledger = await ledgerOf(sessionId)
      const { session, workspace } = ledger.situation().state
      ledger.revoke([...session.held, ...workspace.held].filter(grant => grant.id === id))
      await ledger.flush()
      return true
    },
  }
  const named = Object.entries(endpoints).map(([name, answer]) => [`grant-ledger.${name}`, answer] as const)
  serveClient(store.ctx, new Map<string, (payload: unknown) => Promise<unknown>>(named))
}
