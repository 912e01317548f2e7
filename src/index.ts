import type { Context } from '@deepseek-ai/cordis'
import { serveSettings } from './commands/settings.ts'
import { serveTab } from './commands/tab/serve.ts'
import { probeHost, SERVICES } from './host/requirements.ts'
import { Mistake } from './mistake.ts'
import { StandIn } from './stand-in.ts'
import { startGate } from './start.ts'
import type { Store } from './store/store.ts'
import { WatchedConfig } from './store/watched-config.ts'

export const name = 'dsh-grant-ledger'

/**
 * dsh runs on, with no gate, if a plugin throws, rejects its config or waits for a service. So this one exports no
 * `Config` or `inject`, and denies every call in each of those cases.
 */
export async function apply(ctx: Context, given: unknown): Promise<void> {
  const config = new WatchedConfig(ctx, given)
  const standIn = new StandIn(ctx, config)
  let store: Store | undefined
  serveSettings(ctx, config)
  serveTab(ctx, config, { store: () => store, failure: () => standIn.reason })
  onceLoaded(ctx, () => {
    const missing = missingServices(ctx)
    if (missing.length > 0) standIn.explain(new Mistake(({ config: words }) => words.missingServices(missing)))
  })
  await ctx.inject(SERVICES, async scope => {
    try {
      await probeHost(scope)
      await scope.inject(SERVICES, gate => void (store = startGate(gate, config)))
      scope.effect(() => standIn.standDown())
    } catch (error) {
      // A probe is also cut short when dsh ends, or restarts a service.
      if (isRunning(scope) && missingServices(ctx).length === 0) standIn.explain(error)
    }
  })
}

function missingServices(ctx: Context): string[] {
  return SERVICES.filter(service => !ctx.get(service))
}

/** When dsh has started every plugin that it can. */
function onceLoaded(ctx: Context, listener: () => void): void {
  const loaded: Promise<void> | undefined = ctx.get('loader')?.await()
  loaded?.then(
    () => isRunning(ctx) && listener(),
    () => {},
  )
}

/** False once dsh is shutting down, as it does at once for `--help`. */
function isRunning(ctx: Context): boolean {
  return ctx.fiber.uid !== null
}
