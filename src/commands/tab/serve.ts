import type { Context } from '@deepseek-ai/cordis'
import * as z from 'zod'
import { FILTERS } from '../../audit/tab-view.ts'
import { openRoot, serveClient } from '../../host/web.ts'
import { MESSAGES } from '../../messages/index.ts'
import { TAB_WORDS } from '../../messages/tab.ts'
import type { Ledger } from '../../store/ledger.ts'
import type { LiveConfig } from '../../store/live-config.ts'
import type { Store } from '../../store/store.ts'
import type { TabApi } from './api.ts'
import { Changes } from './changes.ts'
import { budgetView, ruleFiles, tabView, type Page } from './views.ts'

const pulseRequest = z.object({ seen: z.string().optional() })
const pageRequest = z.object({ sessionId: z.string(), locale: z.enum(['en', 'zh']) })
const query = z.object({ filter: z.enum(FILTERS), search: z.string(), end: z.int().nonnegative().optional() })
const revokeRequest = z.object({ sessionId: z.string(), id: z.string() })

/** The page is served even where the gate can't run, to say so. */
interface GateStatus {
  store(): Store | undefined
  failure(): string | undefined
}

export function serveTab(ctx: Context, config: LiveConfig, gate: GateStatus): void {
  const changes = new Changes(ctx, config)
  const ledgerOf = async (sessionId: string): Promise<Ledger> => {
    const store = gate.store()
    if (!store) throw new Error(TAB_WORDS[config.settings().locale].alert.notRunning)
    return store.ledgerOf(await openRoot(ctx, sessionId))
  }
  const pageOf = async (payload: unknown): Promise<Page> => {
    const request = pageRequest.parse(payload)
    const ledger = await ledgerOf(request.sessionId)
    await ledger.refresh()
    changes.watch(ledger.place)
    return { ...request, config, ledger }
  }
  const endpoints: { [Name in keyof TabApi]: (payload: unknown) => Promise<ReturnType<TabApi[Name]>> } = {
    async pulse(payload) {
      const revision = await changes.revisionAfter(pulseRequest.parse(payload).seen)
      const rejected = config.rejected()
      const { locale } = config.settings()
      const words = MESSAGES[locale].config
      const notInForce = rejected && words.rejected(words.under(rejected.file, rejected.problem))
      return { revision, locale, alert: gate.failure() ?? config.failure() ?? notInForce }
    },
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
  serveClient(ctx, new Map<string, (payload: unknown) => Promise<unknown>>(named))
}
