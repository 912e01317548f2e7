import { EventEmitter } from 'node:events'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { registerProjection } from '../host/projections.ts'
import { rootOf, trackRoots } from '../host/sessions.ts'
import { budgetProjection, grantsProjection } from '../projection/index.ts'
import { Ledger, type Sources } from './ledger.ts'
import type { LiveConfig } from './live-config.ts'

/** What the running plugin's parts share. */
export interface Store extends Sources {
  /** The ledger of an agent's root session. */
  ledgerOf(agent: Agent): Ledger
}

export function openStore(ctx: Context, config: LiveConfig): Store {
  trackRoots(ctx)
  const ledgers = new WeakMap<Agent, Ledger>()
  const store: Store = {
    ctx,
    config,
    events: new EventEmitter<{ change: [] }>().setMaxListeners(0),
    grantsOf: registerProjection(ctx, grantsProjection),
    budgetOf: registerProjection(ctx, budgetProjection),
    ledgerOf(agent) {
      const root = rootOf(ctx, agent)
      if (!ledgers.has(root)) ledgers.set(root, new Ledger(store, root))
      return ledgers.get(root)!
    },
  }
  config.onChange(() => store.events.emit('change'))
  return store
}
