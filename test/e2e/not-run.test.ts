// A call that the gate allows can still be stopped by dsh. The audit must not say that it ran.
import { expect, test } from 'vitest'
import { bash, HOSTS, Program, runCode, startSession, subCall, type DshOptions } from '../driver/vitest.ts'

/** A session under dsh's auto-review, which objects to every call. */
async function reviewedSession(config?: DshOptions['config']) {
  const started = await startSession({ bundles: ['auto-review'], config })
  started.model.aside = () => JSON.stringify({ risk: 'high', decision: 'deny', reason: 'It looks unwise.' })
  await started.session.command('/permission auto')
  return { ...started, deploy: new Program(started.dsh, 'deploy') }
}

test('a call that auto-review objects to and the user rejects is not run, and uses no budget', async () => {
  const { dsh, session, deploy } = await reviewedSession()
  await session.send('Deploy', [deploy.call('rejected'), deploy.call('approved')])
  await (await session.card()).answer('rejected')
  await (await session.card()).answer('allowed-once')
  await session.finished()

  expect(deploy.runs).toEqual(['approved'])
  expect(await dsh.decisions()).toMatchObject([
    { ran: false, counted: false },
    { ran: true, counted: true },
  ])
  expect(await session.command('/grants')).toContain('1/15')
})

test('a call that both auto-review and an ask rule object to takes one prompt', async () => {
  const { session, deploy } = await reviewedSession({ ask: ['bash(./deploy.sh *)'] })
  await session.send('Deploy', [deploy.call()])
  const card = await session.card()
  expect(card.text).toContain('It looks unwise.')
  await card.answer(card.options[0]!)
  await session.finished()
  expect(deploy.runs).toHaveLength(1)
})

test.for(HOSTS)(
  "dsh %s: an escalation that the user rejects at dsh's prompt is not run, and uses no budget",
  async host => {
    const { dsh, session } = await startSession({ host, mode: 'read-only', config: { escalations: 'host' } })
    const build = new Program(dsh, 'build')
    const escalation = { sandbox_permissions: 'workspace-write', justification: 'It has to write.' }
    await session.send('Build', [
      bash(`${build.command} rejected`, escalation),
      bash(`${build.command} approved`, escalation),
    ])
    for (const outcome of ['rejected', 'allowed-once']) {
      const card = await session.card()
      expect(card.kind).toBe('approval')
      await card.answer(outcome)
    }
    await session.finished()

    expect(build.runs).toEqual(['approved'])
    expect(await dsh.decisions()).toMatchObject([
      { ran: false, counted: false },
      { ran: true, counted: true },
    ])
    expect(await session.command('/grants')).toContain('1/15')
    expect((await dsh.cli('dump', '--verdict', 'deny')).stdout).toContain('build.sh rejected')
  },
)

test.for(HOSTS)(
  'dsh %s: a call whose escalation it refuses as ill-formed is not run, and uses no budget',
  async host => {
    const { dsh, session } = await startSession({ host, mode: 'danger-full-access' })
    const build = new Program(dsh, 'build')
    await session.run('Build', [
      bash(build.command, { sandbox_permissions: 'workspace-write', justification: 'It has to write.' }),
      bash(build.command, { justification: 'It has to write.' }),
    ])

    expect(build.runs).toEqual([])
    expect(await dsh.decisions()).toMatchObject(Array(2).fill({ ran: false, counted: false }))
  },
)

test('a sub-call whose program runs out of time with its card open is not put down to the user', async () => {
  const { dsh, session } = await startSession({ preset: 'ptc', config: { ask: ['bash(./deploy.sh *)'] } })
  const deploy = new Program(dsh, 'deploy')
  // The first program starts the runtime, so that the second needs next to none of its time to reach the call.
  await session.send('Deploy', [runCode('1'), runCode(subCall(deploy.call()), { timeoutMs: 5000 })])
  await (await session.card()).closed()
  await session.finished()

  expect(deploy.runs).toEqual([])
  const row = (await dsh.decisions()).find(({ tool }) => tool === 'bash')
  expect(row).toMatchObject({ verdict: 'deny', ran: false })
  expect(row?.by).not.toBe('user')
})
