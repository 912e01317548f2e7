import { expect, test } from 'vitest'
import { call, HOSTS, Program, startSession, subagent, write } from '../driver/vitest.ts'

const config = { ask: ['bash(./deploy.sh *)'] }

test.for(HOSTS)(
  "dsh %s: a subagent's card appears in the root session and says who asks; the grant is the root's",
  async host => {
    const { dsh, web, model, session } = await startSession({ host, config })
    const deploy = new Program(dsh, 'deploy')
    model.on('Ship the site', [deploy.call(), 'The site is shipped.'])
    await session.send('Delegate', [subagent('Ship the site')])

    const card = await web.card()
    expect(card.sessionId).toBe(session.id)
    expect(card.text).toMatch(/subagent/i)
    expect(card.text).toContain('Ship the site')
    await card.answer('Allow for this session')
    await web.heard('The site is shipped.')
    await session.run('Deploy it yourself', [deploy.call()])

    expect(deploy.runs).toHaveLength(2)
    expect((await dsh.decisions(session.id)).filter(row => row.tool === 'bash')).toMatchObject([
      { by: 'user' },
      { by: 'grant' },
    ])
  },
)

test.for(HOSTS)(
  "dsh %s: a background subagent's card reaches the root session after the root's turn has ended",
  async host => {
    const { dsh, web, model, session } = await startSession({ host, config })
    const deploy = new Program(dsh, 'deploy')
    const rootIsIdle = session.event(event => event.type === 'turn/end')
    model.on('Ship the site', [() => rootIsIdle.then(() => deploy.call()), 'The site is shipped.'])
    await session.send('Delegate', [subagent('Ship the site', { background: true })])

    const card = await web.card()
    expect(card.sessionId).toBe(session.id)
    await card.answer('Allow once')
    await web.heard('The site is shipped.')
    expect(deploy.runs).toHaveLength(1)
  },
)

// dsh 0.2 gives a subagent no subagents of its own, by default.
test("dsh 0.1: a grandchild is held to the root's rules, and uses the root's grants", async () => {
  const { dsh, model, session } = await startSession({ host: '0.1', config: { ...config, deny: ['write(prod.yml)'] } })
  const deploy = new Program(dsh, 'deploy')
  model.on('Child task', [subagent('Innermost task')])
  model.on('Innermost task', [write('prod.yml'), deploy.call()])
  await session.send('Delegate', [deploy.call(), subagent('Child task')])
  await (await session.card()).answer('Allow for this session')
  await session.finished()

  expect(dsh.file('prod.yml')).toBeUndefined()
  expect((await dsh.decisions(session.id)).slice(-2)).toMatchObject([
    { tool: 'write', verdict: 'deny', rule: 'write(prod.yml)' },
    { tool: 'bash', verdict: 'allow', by: 'grant' },
  ])
})

test("a workflow's child asks in the root session", async () => {
  const { dsh, model, session } = await startSession({ config })
  const deploy = new Program(dsh, 'deploy')
  model.on('Ship the site', [deploy.call()])
  const meta = { name: 'ship', description: 'Ships the site' }
  await session.send('Run a workflow', [call('workflow', { meta, script: 'return await agent("Ship the site")' })])

  const card = await session.card()
  expect(card.text).toMatch(/subagent/i)
  await card.answer('Allow once')
  await session.finished()
  expect(deploy.runs).toHaveLength(1)
})

test.for(HOSTS)(
  "dsh %s: a subagent spends the root's budget, which neither its prompt nor its report resets",
  async host => {
    const { dsh, web, model, session } = await startSession({ host, config: { hardLimit: 3, include: ['write'] } })
    const delegate = () => {
      model.on('confirm', [write('2'), write('3'), 'The child is done.'])
      return subagent('confirm', { background: true })
    }
    model.on('The child is done.', [write('4'), 'The root is done.'])
    await session.send('Delegate', [write('1'), delegate])

    await (await web.card()).answer('Stop')
    await session.event(
      event => event.type === 'assistant/message' && JSON.stringify(event).includes('The root is done.'),
    )
    expect(['1', '2', '3', '4'].filter(name => dsh.file(name))).toEqual(['1', '2'])
  },
)

test.for(HOSTS)("dsh %s: a subagent's entry is in the root's log on disk before its change runs", async host => {
  const { dsh, web, model, session } = await startSession({ host })
  const slow = new Program(dsh, 'slow', { hangs: true })
  model.on('Child task', [slow.call()])
  await session.send('Delegate', [subagent('Child task')])
  await slow.started()
  await web.process.kill('SIGKILL')

  expect((await dsh.decisions(session.id)).at(-1)).toMatchObject({ tool: 'bash', verdict: 'allow', counted: true })
})
