import { expect, test } from 'vitest'
import { HOSTS, Program, startSession, write, type Session } from '../driver/vitest.ts'

async function grant(session: Session, program: Program): Promise<void> {
  await session.send(`Run ${program.command}`, [program.call()])
  await (await session.card()).answer('Allow for this session')
  await session.finished()
}

test.for(HOSTS)('dsh %s: a fork keeps the grants made before its cut, then goes its own way', async host => {
  const { dsh, session } = await startSession({ host, config: { askFor: 'changes' } })
  const [early, late, forked] = [new Program(dsh, 'early'), new Program(dsh, 'late'), new Program(dsh, 'forked')]
  await grant(session, early)
  const cut = await session.event(event => event.type === 'turn/end')
  await grant(session, late)

  const fork = await session.fork(cut.seq)
  await session.command('/grants revoke all')
  await fork.run('Use the early grant', [early.call()])
  expect(early.runs).toHaveLength(2)

  await grant(fork, forked)
  await fork.send('Use the late grant', [late.call()])
  expect((await fork.card()).text).toContain(late.command)
  await session.send("Use the fork's grant", [forked.call()])
  expect((await session.card()).text).toContain(forked.command)
})

test('compaction changes neither the grants nor the count, even after a restart', async () => {
  const { dsh, web, model, session } = await startSession({
    config: { ask: ['bash(./deploy.sh *)'], hardLimit: 3, resetOnUserMessage: false },
  })
  const deploy = new Program(dsh, 'deploy')
  await grant(session, deploy)
  await session.command('/compact')
  await web.stop()
  await web.start()

  await session.send('Go on', [deploy.call(), write('third')])
  expect((await session.card()).options).toContain('Stop')
  expect(deploy.runs).toHaveLength(2)
  expect(model.requests.at(-1)?.messages).not.toContainEqual({ role: 'user', content: `Run ${deploy.command}` })
})
