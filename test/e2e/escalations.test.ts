// These start from `read-only`, where the sandbox blocks a program's record of its run unless the call escalates.
import { expect, test } from 'vitest'
import { bash, call, HOSTS, Program, runCode, startSession, subagent } from '../driver/vitest.ts'

const escalated = (command: string, mode = 'workspace-write') =>
  bash(command, { sandbox_permissions: mode, justification: 'It has to write.' })

test.for(HOSTS)(
  "dsh %s: an escalation gets our card, is remembered for that mode only, and dsh's pair is still logged",
  async host => {
    const { dsh, session } = await startSession({ host, mode: 'read-only' })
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
  },
)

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

test.for(HOSTS)("dsh %s: a subagent's escalation is denied at once, with the reason", async host => {
  const { dsh, web, model, session } = await startSession({ host, mode: 'read-only' })
  const build = new Program(dsh, 'build')
  model.on('Child task', [escalated(build.command), 'The child is done.'])
  await session.send('Delegate', [subagent('Child task')])
  await web.heard('The child is done.')

  expect(build.runs).toEqual([])
  const [denial] = model.results(model.requests.find(request => request.sessionId !== session.id)!.sessionId)
  expect(denial).toMatch(/subagent/)
  expect(denial).not.toMatch(/user rejected/)
})

test('`plugin_manager` and an escalating `run_code` each take one card, as an escalation', async () => {
  const { dsh, web, model, session } = await startSession({ mode: 'read-only', preset: 'cordis' })
  const coder = await web.session({ preset: 'ptc' })
  const escalation = { sandbox_permissions: 'workspace-write', justification: 'It has to write.' }
  const turns = [
    { agent: session, made: call('plugin_manager', { action: 'list_bundles' }), result: 'dsh-grant-ledger' },
    { agent: coder, made: runCode('console.log(6 * 7)', escalation), result: '42' },
  ]

  for (const { agent, made, result } of turns) {
    await agent.send('Go ahead', [made])
    await (await agent.card()).answer('Allow once')
    await agent.finished()
    expect(model.results(agent.id)).toEqual([expect.stringContaining(result)])
    expect(await dsh.dump(agent.id)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ kind: 'decision', by: 'user', escalation: expect.any(String) }),
        expect.objectContaining({ kind: 'approval', outcome: 'allowed-once' }),
      ]),
    )
  }
})
