import { expect, test } from 'vitest'
import { bash, HOSTS, Program, runCode, startSession, subCall } from '../driver/vitest.ts'

test.for(HOSTS)('dsh %s: every sub-call is gated and counted, and the outer call is not', async host => {
  const { dsh, session } = await startSession({
    host,
    preset: 'ptc',
    config: { askFor: 'changes', deny: ['bash(./wipe.sh *)'] },
  })
  const [deploy, wipe] = [new Program(dsh, 'deploy'), new Program(dsh, 'wipe')]
  await session.send('Run it', [runCode([bash('ls'), deploy.call(), wipe.call()].map(subCall).join(''))])
  await (await session.card()).answer('Allow once')
  await session.finished()

  expect([deploy.runs.length, wipe.runs.length]).toEqual([1, 0])
  expect(await dsh.decisions()).toMatchObject([
    { tool: 'run_code', verdict: 'allow', counted: false },
    { summary: 'ls', by: 'read', counted: false },
    { summary: deploy.command, by: 'user', counted: true },
    { summary: wipe.command, verdict: 'deny', counted: false },
  ])
})

test('a program that reaches Node itself is a change', async () => {
  const { dsh, session } = await startSession({ preset: 'ptc', config: { askFor: 'changes' } })
  await session.send('Run it', [
    runCode(`const fs = await import('node:fs'); fs.writeFileSync('${dsh.workspace}/direct', 'text')`),
  ])
  const card = await session.card()
  expect(dsh.file('direct')).toBeUndefined()
  await card.answer('Allow once')
  await session.finished()

  expect(dsh.file('direct')).toBe('text')
  expect(await dsh.decisions()).toMatchObject([{ tool: 'run_code', by: 'user', counted: true }])
})

test("a changing sub-call's entry is on disk before it runs", async () => {
  const { dsh, web, session } = await startSession({ preset: 'ptc' })
  const slow = new Program(dsh, 'slow', { hangs: true })
  await session.send('Run it', [runCode(subCall(slow.call()))])
  await slow.started()
  await web.process.kill('SIGKILL')

  expect(await dsh.decisions()).toMatchObject([{ tool: 'run_code' }, { tool: 'bash', verdict: 'allow', counted: true }])
})
