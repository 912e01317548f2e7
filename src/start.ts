import type { Context } from '@deepseek-ai/cordis'
import { registerGrantsCommand, runGrantsIn } from './commands/grants/register.ts'
import type { Gate } from './gate/admit.ts'
import { watchSteps } from './gate/steps.ts'
import { gateToolCalls } from './gate/tool-calls.ts'
import type { LiveConfig } from './store/live-config.ts'
import { openStore, type Store } from './store/store.ts'

export function startGate(ctx: Context, config: LiveConfig): Store {
  const store = openStore(ctx, config)
  const closed = new AbortController()
  ctx.effect(() => () => closed.abort())
  const gate: Gate = { ...store, closed: closed.signal, runGrants: (agent, text) => runGrantsIn(store, agent, text) }
  gateToolCalls(gate)
  watchSteps(gate)
  registerGrantsCommand(store)
  return store
}
