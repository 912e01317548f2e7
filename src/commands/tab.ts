import * as z from 'zod'
import { openRoot, serveClient } from '../host/web.ts'
import type { Ledger } from '../store/ledger.ts'
import type { Store } from '../store/store.ts'
import { historyOf } from '../audit/history.ts'
import { printable } from '../printable.ts'
import type { DecisionRow } from '../audit/rows.ts'
import { FILTERS, pageOf, type Filter, type Query, type TabView } from '../audit/tab-view.ts'

/** What the web client may ask. `hello` tells it that this host serves the tab. */
export interface TabApi {
  'grant-ledger.hello'(request: object): true
  'grant-ledger.view'(request: Query & { sessionId: string }): TabView
  'grant-ledger.revoke'(request: { sessionId: string; id: string }): true
}

const viewRequest = z.object({
  sessionId: z.string(),
  filter: z.enum(Object.keys(FILTERS) as Filter[]),
  search: z.string(),
  end: z.int().nonnegative().optional(),
})

const revokeRequest = z.object({ sessionId: z.string(), id: z.string() })

export function serveTab(store: Store): void {
  const ledgerOf = async (sessionId: string): Promise<Ledger> => store.ledgerOf(await openRoot(store.ctx, sessionId))
  const endpoints: { [Name in keyof TabApi]: (payload: unknown) => Promise<ReturnType<TabApi[Name]>> } = {
    'grant-ledger.hello': async () => true,
    async 'grant-ledger.view'(payload) {
      const { sessionId, ...query } = viewRequest.parse(payload)
      return viewOf(await ledgerOf(sessionId), query)
    },
    async 'grant-ledger.revoke'(payload) {
      const { sessionId, id } = revokeRequest.parse(payload)
      const ledger = await ledgerOf(sessionId)
      ledger.revoke(ledger.held().filter(grant => grant.id === id))
      await ledger.flush()
      return true
    },
  }
  serveClient(store.ctx, new Map(Object.entries(endpoints)))
}

function viewOf(ledger: Ledger, query: Query): TabView {
  const { reader, rows } = historyOf(ledger.root.session)
  const decisions = rows.filter(row => row.kind === 'decision')
  const page = pageOf(decisions, query)
  const scopes = [ledger.grants, ledger.journal.grants()]
  const held = scopes.flatMap(scope => scope.held)
  return {
    grants: held.map(grant => ({ ...grant, pattern: printable(grant.pattern), uses: reader.uses.get(grant.id) ?? 0 })),
    damage: scopes.flatMap(({ damage }) => damage ?? []),
    decisions: { ...page, rows: page.rows.map(shown) },
  }
}

/** A browser obeys the characters that reorder text, as a terminal does. */
function shown(row: DecisionRow): DecisionRow {
  return { ...row, tool: printable(row.tool), summary: printable(row.summary), rule: row.rule && printable(row.rule) }
}
