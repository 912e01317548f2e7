import type { Context } from '@deepseek-ai/cordis'
import { registerGrantsCommand, runGrants } from './audit/grants-command.ts'
import { serveTab } from './audit/tab.ts'
import { Config as ConfigSchema, parseConfig, settingsOf } from './config.ts'
import { watchSteps } from './gate/steps.ts'
import { TEXT } from './gate/text/index.ts'
import { gateToolCalls } from './gate/tool-calls.ts'
import { slipInOwnRow, watchRejectedConfig } from './host/reload.ts'
import { checkHost, STOPS_ON_FAILED_PLUGIN } from './host/requirements.ts'
import { localPlace } from './policy/index.ts'
import { Ledgers } from './store/ledger.ts'

export const name = 'dsh-grant-ledger'
export const inject = ['tools', 'sessionProjections']

/** A host that would answer a bad config by running with no gate is not given the schema: `apply` checks instead. */
export const Config: typeof ConfigSchema | undefined = STOPS_ON_FAILED_PLUGIN ? ConfigSchema : undefined

export function apply(ctx: Context, config: unknown): void {
  try {
    checkHost(ctx)
    start(ctx, config)
  } catch (error) {
    if (STOPS_ON_FAILED_PLUGIN) throw error
    refuseEveryCall(ctx, `${name} could not start, so it denies every call: ${(error as Error).message}`)
  }
}

function start(ctx: Context, config: unknown): void {
  const slip = slipInOwnRow(ctx)
  if (slip) throw new Error(`invalid config: ${slip}`)
  const ledgers = new Ledgers(ctx, settingsOf(parseConfig(config)))
  const rejectedConfig = watchRejectedConfig(ctx, localPlace('.').dshHome, ({ file, problem }) => {
    process.stderr.write(`${name}: ${TEXT[ledgers.settings.locale].configRejected}\n${file}: ${problem}\n`)
  })
  gateToolCalls(ledgers)
  watchSteps(ledgers, {
    rejectedConfig,
    runGrants: async (agent, input) => (await runGrants(ledgers, agent, input, rejectedConfig())).text,
  })
  registerGrantsCommand(ctx, ledgers, rejectedConfig)
  serveTab(ledgers)
}

function refuseEveryCall(ctx: Context, reason: string): void {
  process.stderr.write(`${reason}\n`)
  ctx.on('tools/pre-execute', async () => ({ kind: 'deny', reason }), { prepend: true })
  ctx.tools.guard?.(() => reason)
}
