import { expect, test } from 'vitest'
import { call, Program, startSession } from '../driver/vitest.ts'

const runCode = (...lines: string[]) => call('run_code', { code: lines.join('\n'), description: 'Run a program' })
const bash = (command: string) => `await tools.bash({ command: '${command}', description: 'Run a command' })`

test('every sub-call is gated and counted, and the outer call is not', async () => {
  const { dsh, session } = await startSession({
    preset: 'code',
    config: { askFor: 'changes', deny: ['bash(./wipe.sh *)'] },
  })
  const [deploy, wipe] = [new Program(dsh, 'deploy'), new Program(dsh, 'wipe')]
  await session.send('Run it', [runCode(bash('ls'), bash(deploy.command), bash(wipe.command))])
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
  const { dsh, session } = await startSession({ preset: 'code', config: { askFor: 'changes' } })
  await session.send('Run it', [
    runCode(`const fs = await import('node:fs')`, `fs.writeFileSync('${dsh.workspace}/direct', 'text')`),
  ])
  const card = await session.card()
  expect(dsh.file('direct')).toBeUndefined()
  await card.answer('Allow once')
  await session.finished()

  expect(dsh.file('direct')).toBe('text')
  expect(await dsh.decisions()).toMatchObject([{ tool: 'run_code', by: 'user', counted: true }])
})

test("a changing sub-call's entry is on disk before it runs", async () => {
  const { dsh, web, session } = await startSession({ preset: 'code' })
  await session.send('Run it', [runCode(bash(`kill -KILL ${web.process.pid}`))])
  await web.process.exited

  expect(await dsh.decisions()).toMatchObject([{ tool: 'run_code' }, { tool: 'bash', verdict: 'allow', counted: true }])
})
