import { onTestFinished } from 'vitest'
import { Host } from './host.ts'

export * from './scripted.ts'

/** A started host with one open session, closed when the test ends. */
export async function harness(config = {}, options = {}) {
  const host = new Host({ config, ...options })
  onTestFinished(() => host.close())
  await host.start()
  return { host, user: host.user, chat: await host.open() }
}

/** Stands for an editor that answers dsh's approval prompts. Returns the prompts that it got. */
export function answerApprovals(host, ...outcomes) {
  const prompts = []
  host.ctx.on('approval/request', async request => {
    prompts.push(request.reason)
    return outcomes.shift()
  })
  return prompts
}
