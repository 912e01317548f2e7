import type { Context } from '@deepseek-ai/cordis'

/** `ctx.get` for the path of a call: cordis takes a stack trace each time that `get` is read from a context. */
export const serviceOf = ((ctx: Context, name: string) => ctx.reflect.get(name)) as {
  <Name extends keyof Context>(ctx: Context, name: Name): Context[Name] | undefined
  (ctx: Context, name: string): ReturnType<Context['reflect']['get']>
}
