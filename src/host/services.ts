import type { Context } from '@deepseek-ai/cordis'

const UNWRAPPED = Symbol.for('cordis.original')

const found = new WeakMap<Context, Map<string, unknown>>()

/**
 * `ctx.get`, for the path of a call. cordis builds several proxies for every look-up and every read, which would cost
 * more than judging the call. The service comes without them, so register nothing through it.
 */
export const peek = ((ctx: Context, name: string): unknown => {
  const services = found.get(ctx) ?? track(ctx)
  if (!services.has(name)) {
    const service = ctx.get(name)
    services.set(name, service?.[UNWRAPPED] ?? service)
  }
  return services.get(name)
}) as {
  <Name extends keyof Context>(ctx: Context, name: Name): Context[Name] | undefined
  <Service>(ctx: Context, name: string): Service | undefined
}

function track(ctx: Context): Map<string, unknown> {
  const services = new Map<string, unknown>()
  ctx.on('internal/service', name => void services.delete(name), { global: true })
  found.set(ctx, services)
  return services
}
