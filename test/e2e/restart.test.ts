import { cpSync, globSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { HOSTS, output, Program, startSession, write } from '../driver/vitest.ts'

test.for(HOSTS)("dsh %s: a session's grant survives SIGKILL, and does not reach another session", async host => {
  const { dsh, web, session } = await startSession({ host, config: { askFor: 'changes' } })
  const deploy = new Program(dsh, 'deploy')
  await session.send('Deploy', [deploy.call()])
  await (await session.card()).answer('Allow for this session')
  await session.finished()

  await web.restart()
  await session.run('Once more', [deploy.call()])
  expect(deploy.runs).toHaveLength(2)

  const other = await web.session()
  await other.send('Deploy from here', [deploy.call()])
  expect((await other.card()).options).toEqual([
    'Allow once',
    'Allow for this session',
    'Allow in this workspace',
    'Deny',
  ])
  expect(deploy.runs).toHaveLength(2)
})

test.for(HOSTS)('dsh %s: the count survives SIGKILL in mid-call: the card comes on the fourth change', async host => {
  const { dsh, web, session } = await startSession({ host, config: { resetOnUserMessage: false, hardLimit: 4 } })
  const slow = new Program(dsh, 'slow', { hangs: true })
  await session.send('Start', [write('1'), slow.call()])
  await slow.started()

  await web.restart()
  await session.send('Go on', [write('3'), write('4')])
  const card = await session.card()
  expect(card.options).toEqual(['Allow 4 more', 'Allow the rest of this turn', 'Stop'])
  expect(dsh.file('3')).toBeDefined()
  expect(dsh.file('4')).toBeUndefined()

  await card.answer('Allow 4 more')
  await session.finished()
  expect(dsh.file('4')).toBeDefined()
})

test.for(['stale', 'deleted'])('a %s projection cache brings back no revoked grant, and loses none', async state => {
  const { dsh, web, session } = await startSession({ config: { askFor: 'changes' } })
  const [build, deploy] = [new Program(dsh, 'build'), new Program(dsh, 'deploy')]
  const [storages, saved] = [join(dsh.home, 'storages'), join(dsh.folder, 'saved')]
  await session.command('/grants allow bash(./deploy.sh *)')
  await session.run('Deploy', [deploy.call()])
  const cached = () =>
    globSync(`${storages}/**/*.json`)
      .map(file => readFileSync(file, 'utf8'))
      .join()
  await expect.poll(cached, { timeout: 30_000 }).toContain('bash(./deploy.sh *)')
  await web.stop()
  cpSync(storages, saved, { recursive: true })

  await web.start()
  await session.command('/grants revoke all')
  await session.command('/grants allow bash(./build.sh *)')
  await web.stop()
  rmSync(storages, { recursive: true })
  if (state === 'stale') cpSync(saved, storages, { recursive: true })

  await web.start()
  await session.send('Build and deploy', [build.call(), deploy.call()])
  expect((await session.card()).text).toContain('deploy.sh')
  expect([build.runs.length, deploy.runs.length]).toEqual([1, 1])
})

test.for(HOSTS)('dsh %s: after `dsh plugin remove`, the session opens and continues', async host => {
  const { dsh, web, model, session } = await startSession({ host, config: { askFor: 'changes' } })
  await session.send('Write a file', [write('before')])
  await (await session.card()).answer('Allow for this session')
  await session.finished()
  await web.stop()

  await output(dsh.run('plugin', '--profile', 'web', 'remove', 'dsh-grant-ledger'))
  dsh.configure({})
  await web.start()
  await session.run('Write another', [write('after')])

  expect(dsh.file('after')).toBeDefined()
  expect(model.requests.at(-1)?.messages).toContainEqual({ role: 'user', content: 'Write a file' })
  expect((await session.log()).map(event => event.type)).toContain('hook/result')
  await expect(session.command('/grants')).rejects.toThrow('no such command')
})
