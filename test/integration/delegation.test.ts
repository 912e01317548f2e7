import { describe, expect, test } from 'vitest'
import { entriesIn } from './conversation.ts'
import { bash, harness, read, write, writes } from './harness.ts'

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
    const { chat, user } = await harness({ hardLimit: 4 })
    await chat.say('go', writes(2))
    const child = await chat.subagent()
    user.will('Stop')
    expect(await child.say('confirm', ...writes(2))).toEqual(['ran', expect.stringContaining('the user stopped')])
    expect(child.notices()).toEqual([expect.stringContaining('3/4')])
  })

  test('whose root is gone may read, and are told why they may not change', async () => {
    const { chat } = await harness()
    const child = await chat.subagent()
    await chat.handle.dispose()
    expect(await child.say('task', read('a'), write('a'))).toEqual([
      'ran',
      expect.stringContaining('root session is closed'),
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
