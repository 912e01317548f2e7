import type { Context } from '@deepseek-ai/cordis'

/** Takes each new config from dsh, which would otherwise restart the plugin: a listener that goes on does that. */
export function onReconfigured(ctx: Context, listener: (config: unknown) => void): void {
  ctx.on('internal/update', config => listener(config))
}

/** Has dsh compute the `!!js` values of a config, as it does for the one that it hands over. */
export function computed(ctx: Context, config: unknown): unknown {
  return ctx.waterfall(ctx.fiber, 'internal/config', config, () => config)
}
