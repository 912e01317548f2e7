import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { bash, harness, tool, write } from './harness.ts'

/** As root, no permission bit stops a write, so the system call itself is made to fail. */
function breakDisk(code) {
  const fail = () => {
    throw Object.assign(new Error(`${code}: the disk refused the write`), { code })
  }
  const spies = [
    vi.spyOn(fs, 'appendFileSync').mockImplementation(fail),
    vi.spyOn(fs.promises, 'open').mockImplementation(fail),
  ]
  const mend = () => {
    for (const spy of spies) spy.mockRestore()
    syncBuiltinESMExports()
  }
  syncBuiltinESMExports()
  onTestFinished(mend)
  return mend
}

describe.for(['ENOSPC', 'EROFS'])('when the disk answers %s', code => {
  test("no change runs, a subagent's or a sub-call's either, until it is mended", async () => {
    const { chat, host } = await harness()
    await chat.say('hello')
    const child = await chat.subagent()
    const mend = breakDisk(code)
    const results = [
      await chat.call(write('a')),
      await child.call(write('a')),
      await chat.call(write('a'), { parent: Symbol() }),
    ]
    expect(results).toEqual(Array(3).fill(expect.stringContaining(code)))
    expect(host.ran).toEqual([])
    mend()
    expect(await chat.call(write('a'))).toBe('ran')
    expect(chat.entries('decision')).toHaveLength(4)
    expect(chat.entries('blocked').map(entry => entry.cause)).toEqual(['flush', 'flush', 'flush'])
    expect(chat.projections.budget.used).toBe(1)
  })

  test('a workspace grant is not made, and its call is denied', async () => {
    const { chat, user } = await harness()
    breakDisk(code)
    user.will('Allow in this workspace')
    expect(await chat.call(tool('mcp__docs__publish'))).toContain(code)
    expect(chat.entries()).toMatchObject([{ kind: 'card' }, { verdict: 'deny', by: 'error' }])
  })
})

test("a journal that can't be opened denies every call, since it may hold a denial", async () => {
  const { chat, host } = await harness()
  fs.symlinkSync('grant-ledger', join(host.home, 'grant-ledger'))
  expect(await chat.say('go', write('a'))).toEqual([expect.stringContaining('ELOOP')])
})

test('a card that fails to show denies its call with the cause, and frees the next', async () => {
  const { chat, user } = await harness({ askFor: 'changes' })
  user.onCard = card => {
    if (user.cards.length === 1) throw new Error('the socket closed')
    card.answer('Allow once')
  }
  expect(await Promise.all([chat.call(write('a')), chat.call(write('b'))])).toEqual([
    expect.stringContaining('the socket closed'),
    'ran',
  ])
  expect(chat.verdicts()).toEqual(['deny error', 'allow user'])
})

test('an entry from a later format suspends the grants before it, and the card says why', async () => {
  const { chat, host, user } = await harness({ askFor: 'changes' })
  await chat.command('/grants allow bash(npm test *)')
  chat.forge('{"v":3,"kind":"revoke"}')
  await chat.command('/grants allow bash(npm ci *)')
  await host.crash()
  user.will('Deny')
  expect(await (await host.resume(chat.id)).say('go', bash('npm ci'), bash('npm test'))).toEqual([
    'ran',
    expect.stringContaining('denied'),
  ])
  expect(user.cards[0].detail).toContain('format 3')
})

test('a config that is rejected is told to the model after each message, until it is mended', async () => {
  const { chat, host } = await harness()
  await host.reconfigure({ hardlimit: 3 })
  await chat.say('go')
  await host.reconfigure({ hardLimit: 3 })
  await chat.say('again')
  expect(chat.notices()).toEqual([expect.stringContaining('did you mean "hardLimit"?')])
})

test("a fault of ours before a step doesn't end the turn, and is named", async () => {
  const { chat } = await harness()
  await chat.say('go', write('a'))
  const append = chat.session.append.bind(chat.session)
  vi.spyOn(chat.session, 'append').mockImplementation((type, ...rest) => {
    if (type === 'hook/result') throw new Error('no such event')
    return append(type, ...rest)
  })
  expect(await chat.say('again', write('b'))).toEqual([expect.stringMatching(/dsh-grant-ledger.*no such event/)])
  expect(chat.notices().at(-1)).toMatch(/^dsh-grant-ledger could not.*no such event/)
})
