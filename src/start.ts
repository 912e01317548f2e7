import type { Context } from '@deepseek-ai/cordis'
import { registerGrantsCommand, runGrants } from './commands/grants/register.ts'
import { serveTab } from './commands/tab/serve.ts'
import { watchSteps } from './gate/steps.ts'
import { gateToolCalls } from './gate/tool-calls.ts'
import type { LiveConfig } from './store/live-config.ts'
import { openStore } from './store/store.ts'

export function startGate(ctx: Context, config: LiveConfig): void {
  const store = openStore(ctx, config)
  gateToolCalls(store)
  watchSteps(store, async (agent, input) => (await runGrants(store, agent, input)).text)
  registerGrantsCommand(store)
  serveTab(store)
}
