import type { Context } from '@deepseek-ai/cordis'
import { Config as ConfigSchema, parseConfig, settingsOf } from './config.ts'
import { MESSAGES } from './messages/index.ts'
import { slipInOwnRow, watchRejectedConfig } from './host/reload.ts'
import { checkHost, STOPS_ON_FAILED_PLUGIN } from './host/requirements.ts'
import { localPlace } from './rules/index.ts'
import { startGate } from './start.ts'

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
  const settings = settingsOf(parseConfig(config))
  const rejectedConfig = watchRejectedConfig(ctx, localPlace('.').dshHome, ({ file, problem }) => {
    process.stderr.write(`${name}: ${MESSAGES[settings.locale].gate.configRejected}\n${file}: ${problem}\n`)
  })
  startGate(ctx, {
    settings: () => settings,
    rejected: rejectedConfig,
    failure: () => undefined,
    source: () => undefined,
    files: () => [],
    onChange() {},
  })
}

function refuseEveryCall(ctx: Context, reason: string): void {
  process.stderr.write(`${reason}\n`)
  ctx.on('tools/pre-execute', async () => ({ kind: 'deny', reason }), { prepend: true })
  ctx.tools.guard?.(() => reason)
}
