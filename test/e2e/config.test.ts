import { expect, test } from 'vitest'
import { createDsh, Program, startSession } from '../driver/vitest.ts'

test.each([
  { mistake: 'an unknown key', config: { hardLimt: 4 }, names: /hardLimt.*hardLimit/ },
  { mistake: 'a malformed rule', config: { deny: ['bash(rm *)', 'bash(git push'] }, names: /bash\(git push/ },
])('a cold start with $mistake fails, and names it', async ({ config, names }) => {
  const dsh = await createDsh({ config })
  const { code, stderr } = await dsh.run('web', '--port', '0', '--no-open')
  expect(code).toBe(1)
  expect(stderr).toMatch(names)
})

test('a config rejected on hot reload is reported, and the old rules still hold', async () => {
  const { dsh, web, session } = await startSession({ config: { deny: ['bash(./deploy.sh *)'] } })
  const deploy = new Program(dsh, 'deploy')

  dsh.configure({ config: { denny: [] } })
  await web.process.printed(/denny/)

  expect(await session.command('/grants')).toContain('denny')
  await session.run('Deploy', [deploy.call()])
  expect(deploy.runs).toEqual([])
})

test('settings that are not indented under config: fail a cold start', async () => {
  const dsh = await createDsh({ patch: [{ id: 'grant-ledger', config: null, deny: ['bash'] }] })
  expect(await dsh.run('web', '--port', '0', '--no-open')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('indent it under'),
  })
})

test("a row under the package's name is reported, and the gate stays up", async () => {
  const { dsh, web, session } = await startSession({ config: { hardLimit: 9 } })
  dsh.configure({ patch: [{ id: 'dsh-grant-ledger', config: { hardLimit: 9 } }] })
  await web.process.printed(/id must be grant-ledger/)
  expect(await session.command('/grants')).toMatch(/id must be grant-ledger[^]*0\/15/)
})

test('a host with no projection service does not start', async () => {
  const dsh = await createDsh({ patch: [{ id: 'session-projection', disabled: true }] })
  const { code, stderr } = await dsh.headless('Hello', [])
  expect([code, stderr]).toEqual([1, expect.stringMatching(/grant-ledger.*sessionProjections/)])
})

test('a hot reload closes the open card, keeps the grants and applies the new rules', async () => {
  const { dsh, model, session } = await startSession({ config: { askFor: 'changes' } })
  const [build, deploy] = [new Program(dsh, 'build'), new Program(dsh, 'deploy')]
  await session.send('Build and deploy', [build.call(), deploy.call()])
  await (await session.card()).answer('Allow for this session')
  const card = await session.card()

  dsh.configure({ config: { askFor: 'changes', deny: ['bash(./deploy.sh *)'] } })
  await card.closed()
  await card.answer('Allow for this session')
  await session.finished()
  expect(model.results().at(-1)).toMatch(/reload|unload/)

  await session.run('Try both again', [build.call(), deploy.call()])
  expect(build.runs).toHaveLength(2)
  expect(deploy.runs).toEqual([])
  expect(await dsh.decisions()).toMatchObject([{ by: 'user' }, { verdict: 'deny' }, { by: 'grant' }, { by: 'rule' }])
})
