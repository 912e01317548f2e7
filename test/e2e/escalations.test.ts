// These start from `read-only`, where the sandbox blocks a program's record of its run unless the call escalates.
import { expect, test } from 'vitest'
import { bash, Program, startSession, subagent } from '../driver/vitest.ts'

const escalated = (command: string, mode = 'workspace-write') =>
  bash(command, { sandbox_permissions: mode, justification: 'It has to write.' })

test("an escalation gets our card, is remembered for that mode only, and dsh's pair is still logged", async () => {
  const { dsh, session } = await startSession({ mode: 'read-only' })
  const build = new Program(dsh, 'build')
  await session.send('Build', [build.call(), escalated(build.command), escalated(build.command)])
  const card = await session.card()
  expect(build.runs).toEqual([])
  await card.answer('Allow for this session')
  await session.finished()

  expect(build.runs).toHaveLength(2)
  expect((await dsh.dump()).filter(row => row.kind === 'approval')).toMatchObject([
    { callId: 'call_2', outcome: 'allowed-once' },
    { callId: 'call_3', outcome: 'allowed-once' },
  ])

  await session.send('Reach further', [escalated(build.command, 'danger-full-access')])
  expect((await session.card()).text).toContain('danger-full-access')
})

test('a plain grant, an allow rule or a read answers no escalation', async () => {
  const { dsh, session } = await startSession({ mode: 'read-only', config: { allow: ['bash(./allowed.sh *)'] } })
  const [granted, allowed] = [new Program(dsh, 'granted'), new Program(dsh, 'allowed')]
  await session.command('/grants allow bash(./granted.sh *)')
  const commands = [granted.command, allowed.command, 'ls']
  await session.send(
    'Escalate',
    commands.map(command => escalated(command)),
  )

  for (const command of commands) {
    const card = await session.card()
    expect(card.text).toContain(command)
    await card.answer('Deny')
  }
  await session.finished()
  expect([granted.runs, allowed.runs]).toEqual([[], []])
})

test('`escalations: host` leaves the prompt to dsh', async () => {
  const { dsh, session } = await startSession({ mode: 'read-only', config: { escalations: 'host' } })
  const build = new Program(dsh, 'build')
  await session.send('Build', [escalated(build.command)])
  const card = await session.card()
  expect(card.kind).toBe('approval')
  await card.answer('allowed-once')
  await session.finished()
  expect(build.runs).toHaveLength(1)
})

test("a subagent's escalation is denied at once, with the reason", async () => {
  const { dsh, model, session } = await startSession({ mode: 'read-only' })
  const build = new Program(dsh, 'build')
  model.on('Child task', [escalated(build.command)])
  await session.run('Delegate', [subagent('Child task')])

  expect(build.runs).toEqual([])
  expect(model.results()[0]).toMatch(/subagent/)
  expect(model.results()[0]).not.toMatch(/user rejected/)
})
