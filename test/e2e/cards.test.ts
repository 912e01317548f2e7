import { expect, test } from 'vitest'
import { HOSTS, Program, startSession } from '../driver/vitest.ts'

const config = { askFor: 'changes' }

test.for(HOSTS)(
  'dsh %s: stopping the turn closes the card: nothing runs, and a late answer grants nothing',
  async host => {
    const { dsh, session } = await startSession({ host, config })
    const deploy = new Program(dsh, 'deploy')
    await session.send('Deploy', [deploy.call()])
    const card = await session.card()

    await session.cancel()
    await card.answer('Allow for this session')

    await session.send('Deploy after all', [deploy.call()])
    await session.card()
    expect(deploy.runs).toEqual([])
    expect(await dsh.decisions()).toContainEqual(expect.objectContaining({ callId: 'call_1', verdict: 'deny' }))
  },
)

test.for(HOSTS)('dsh %s: typed text denies the call, and the model reads it', async host => {
  const { dsh, model, session } = await startSession({ host, config })
  const install = new Program(dsh, 'install')
  await session.send('Install', [install.call()])
  await (await session.card()).answer({ typed: 'no, use pnpm' })
  await session.finished()

  expect(install.runs).toEqual([])
  expect(model.results()).toEqual([expect.stringContaining('no, use pnpm')])
  expect(await dsh.decisions()).toMatchObject([{ verdict: 'deny', by: 'user' }])
})

test('a card that nobody answers is a deny once `askTimeout` passes', async () => {
  const { dsh, session } = await startSession({ config: { ...config, askTimeout: 0.1 } })
  const deploy = new Program(dsh, 'deploy')
  await session.send('Deploy', [deploy.call()])
  await session.event(event => event.type === 'turn/end')

  expect(session.cards.map(card => card.isOpen)).toEqual([false])
  expect(deploy.runs).toEqual([])
})
