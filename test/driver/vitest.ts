import { onTestFinished } from 'vitest'
import { Dsh, type DshOptions } from './dsh.ts'
import type { SessionOptions } from './web.ts'

export * from './index.ts'

/** A dsh that is closed when the test ends. */
export async function createDsh(options?: DshOptions): Promise<Dsh> {
  const dsh = await Dsh.create(options)
  onTestFinished(() => dsh.close())
  return dsh
}

/** Where most tests start: a running `dsh web` with one new session. */
export async function startSession(options: DshOptions & Pick<SessionOptions, 'preset'> = {}) {
  const dsh = await createDsh(options)
  const web = await dsh.web()
  return { dsh, web, model: dsh.model, session: await web.session({ preset: options.preset }) }
}
