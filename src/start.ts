import type { Context } from '@deepseek-ai/cordis'
import { registerGrantsCommand, runGrants } from './commands/grants/register.ts'
import { serveTab } from './commands/tab.ts'
import { watchSteps } from './gate/steps.ts'
import { gateToolCalls } from './gate/tool-calls.ts'
import { Ledgers } from './store/ledger.ts'
import type { LiveConfig } from './store/live-config.ts'

export function startGate(ctx: Context, config: LiveConfig): void {
  const ledgers = new Ledgers(ctx, config.settings())
  const rejectedConfig = config.rejected
  gateToolCalls(ledgers)
  watchSteps(ledgers, {
    rejectedConfig,
    runGrants: async (agent, input) => (await runGrants(ledgers, agent, input, rejectedConfig())).text,
  })
  registerGrantsCommand(ctx, ledgers, rejectedConfig)
  serveTab(ledgers)
}
