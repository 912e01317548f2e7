import { describe, expect, test } from 'vitest'
import { entriesIn } from './conversation.ts'
import { answerApprovals, bash, harness, read, tool, write, writes } from './harness.ts'

const asking = { askFor: 'changes' }

describe('subagents', () => {
  test("use the root's card, grants and log at any depth", async () => {
    const { chat, user } = await harness({ ...asking, deny: ['write(*.lock)'] })
    const grandchild = await (await chat.subagent()).subagent()
    user.will('Allow for this session')
    await grandchild.say('task', bash('npm test'), write('yarn.lock'))
    await chat.say('go', bash('npm test'))
    expect(user.cards).toMatchObject([{ session: chat.id, detail: expect.stringContaining(grandchild.id) }])
    expect(chat.verdicts()).toEqual(['allow user', 'deny rule', 'allow grant'])
    expect(grandchild.entries()).toEqual([])
  })

  test("share the root's budget, which their prompt neither resets nor lifts", async () => {
    const { chat, user } = await harness({ hardLimit: 4, reminderText: 'Easy.' })
    await chat.say('go', writes(2))
    const child = await chat.subagent()
    user.will('Stop')
    expect(await child.say('confirm', ...writes(2, 2))).toEqual(['ran', expect.stringContaining('the user stopped')])
    expect(child.notices()).toEqual([expect.stringContaining('3/4')])
  })

  test('still find the root when the one that started them has finished', async () => {
    const { chat } = await harness()
    const child = await chat.subagent()
    const grandchild = await child.subagent()
    await child.handle.dispose()
    await grandchild.say('task', write('a'))
    expect(chat.verdicts()).toEqual(['allow default'])
  })

  test('lose no grant that they acted on to a kill, even for a read', async () => {
    const { chat, host, user } = await harness()
    await chat.say('hello')
    await host.ctx.sessions.flush(chat.session)
    user.will('Allow for this session')
    await (await chat.subagent()).call(tool('mcp__docs__search'))
    await host.crash()
    expect((await host.resume(chat.id)).projections.grants.held).toHaveLength(1)
  })

  test('are held to the budget where only an editor could be asked', async () => {
    const { chat, host } = await harness({}, { cards: false })
    answerApprovals(host)
    const results = await (await chat.subagent()).say('task', writes(16))
    expect([host.ran.length, results.at(-1)]).toEqual([14, expect.stringContaining("can't show a subagent's call")])
  })

  test('whose root is gone may read, and are told why they may not change', async () => {
    const { chat } = await harness()
    const child = await chat.subagent()
    await chat.handle.dispose()
    expect(await child.say('task', read('a'), write('a'))).toEqual([
      'ran',
      expect.stringContaining("root session can't be asked"),
    ])
  })
})

test.for([
  ['a top-level call', chat => chat.say('go', write('a'))],
  ["a subagent's call", async chat => (await chat.subagent()).say('task', write('a'))],
  ['a sub-call of run_code', chat => chat.call(write('a'), { parent: Symbol('outer') })],
])('the entry of %s is on disk before its body starts', async ([, run]) => {
  const { chat, host } = await harness()
  await chat.say('hello')
  let stored
  host.onRun = async () => (stored = await host.ctx.sessionPersistence.readFrom(chat.id, 0))
  await run(chat)
  expect(entriesIn(stored.events)).toMatchObject([{ kind: 'decision', tool: 'write' }])
})

test('a fork keeps the grants made before the cut, then goes its own way', async () => {
  const { chat, user } = await harness(asking)
  await chat.command('/grants allow bash(npm test *)')
  const fork = await chat.fork()
  await chat.command('/grants revoke all')
  await chat.command('/grants allow bash(npm ci *)')
  user.will('Deny')
  await fork.say('go', bash('npm test'), bash('npm ci'))
  expect(fork.verdicts()).toEqual(['allow grant', 'deny user'])
  expect(chat.verdicts()).toEqual([])
})
