import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bash, harness, read, tool, write } from './harness.ts'

describe('with no config', () => {
  test('changes and reads run, MCP tools ask, and each call gets one entry', async () => {
    const { chat, user } = await harness()
    user.will('Allow once')
    const results = await chat.say('go', bash('ls'), write('a.txt'), tool('todo_write'), tool('mcp__docs__search'))
    expect(results).toEqual(['ran', 'ran', 'ran', 'ran'])
    expect(chat.verdicts()).toEqual(['allow read', 'allow default', 'allow read', 'allow user'])
    expect(chat.entries('decision').map(entry => entry.counted)).toEqual([false, true, false, false])
  })

  test('an entry has exactly the keys that dsh migrates', async () => {
    const { chat } = await harness()
    await chat.say('go', write('a.txt'))
    const { data } = chat.session.events.find(event => event.type === 'hook/result')
    expect(data).toEqual({
      turn: 1,
      point: 'grant-ledger/decision',
      handlerId: 'dsh-grant-ledger',
      decision: 'allow',
      durationMs: 0,
      stderrSummary: expect.stringMatching(/^\{"v":1,/),
    })
    expect(data.stderrSummary).not.toContain('new text')
  })

  test("a change aimed at dsh's own files asks every time, even under an allow rule and Full access", async () => {
    const { chat, host, user } = await harness(
      { allow: ['write', 'bash'] },
      { sandbox: 'danger-full-access', policy: 'never' },
    )
    user.onCard = card => card.answer('Deny')
    const files = ['grant-ledger/a.jsonl', 'sessions/x/session.jsonl', 'cordis.patch.yml'].map(file =>
      join(host.home, file),
    )
    await chat.say('go', files.map(write), bash(`echo x >> ${files[0]}`))
    expect(user.cards.map(card => card.options)).toEqual(Array.from({ length: 4 }, () => ['Allow once', 'Deny']))
    expect(host.ran).toEqual([])
  })
})

describe('rules', () => {
  test('a denial names the rule and its reason, and tells the model not to work around it', async () => {
    const { chat, host } = await harness({ deny: [{ match: 'bash(git push *)', reason: 'CI pushes.' }, 'read(.env)'] })
    const results = await chat.say(
      'go',
      bash('git push', { description: 'safe' }),
      read('sub/../.env'),
      bash('grep KEY .env'),
    )
    expect(results[0]).toMatch(/deny rule bash\(git push \*\) matches\. CI pushes\. Do not try/)
    expect(chat.verdicts()).toEqual(['deny rule', 'deny rule', 'deny rule'])
    expect(host.ran).toEqual([])
  })

  test('ask beats allow, and a plain grant does not answer it', async () => {
    const { chat, user } = await harness({ askFor: 'changes', ask: ['bash(npm publish *)'], allow: ['bash(npm *)'] })
    await chat.command('/grants allow bash(npm *)')
    user.will('Allow for this session')
    await chat.say('go', bash('npm ci'), bash('npm publish'), bash('npm publish'))
    expect(user.cards).toHaveLength(1)
    expect(chat.verdicts().slice(1)).toEqual(['allow user', 'allow grant'])
  })

  test("a grant from another card doesn't answer an ask rule of the same text; a typed one does", async () => {
    const { chat, host, user } = await harness({ askFor: 'changes' })
    user.will('Allow for this session', 'Deny')
    await chat.say('go', bash('npm ci'))
    await host.reconfigure({ ask: [chat.entries('grant')[0].pattern] })
    await chat.work(bash('npm ci'))
    await chat.command('/grants allow bash(npm ci *)')
    await chat.work(bash('npm ci'))
    expect(chat.verdicts()).toEqual(['allow user', 'deny user', 'allow grant'])
  })

  test('Full access waives the default askFor, but not one that the user set', async () => {
    const fullAccess = { sandbox: 'danger-full-access', policy: 'never' }
    const waived = await harness({}, fullAccess)
    expect(await waived.chat.say('go', tool('mcp__docs__search'))).toEqual(['ran'])
    const chosen = await harness({ askFor: 'mcp' }, fullAccess)
    chosen.user.will('Deny')
    expect(await chosen.chat.say('go', tool('mcp__docs__search'))).toEqual([expect.stringContaining('the user denied')])
  })

  test('a write through a link is shown as its real target', async () => {
    const { chat, host, user } = await harness({ askFor: 'changes' })
    mkdirSync(join(host.folder, 'outside'))
    symlinkSync('../outside', join(host.workspace, 'lib'))
    user.will('Deny')
    await chat.say('go', write('lib/new.txt'))
    expect(user.cards[0].detail).toContain(join(host.folder, 'outside/new.txt'))
  })
})

describe('a call with no agent', () => {
  const config = {
    askFor: 'changes',
    deny: [{ match: 'greet', args: { name: 'blocked' }, reason: 'Not that name.' }],
    ask: [{ match: 'greet', args: { name: 'maybe' } }],
  }
  const greet = name => tool('greet', { name })

  test('gets the explicit rules only', async () => {
    const { host } = await harness(config, { approval: false })
    expect(await host.call(greet('Ada'))).toBe('ran')
    expect(await host.call(greet('blocked'))).toContain('Not that name.')
    expect(await host.call(greet('maybe'))).toContain('nobody is there to ask')
    expect(host.ran).toHaveLength(1)
  })

  test('stays denied when an earlier listener allows it', async () => {
    const { host } = await harness(config)
    host.ctx.on('tools/pre-execute', async () => ({ kind: 'allow' }), { prepend: true })
    expect(await host.call(greet('blocked'))).toContain('Not that name.')
    expect(host.ran).toEqual([])
  })

  test('runs once the plugin is unloaded, which leaves no listener, guard, command or projection', async () => {
    const listeners = ({ ctx }) =>
      Object.entries(ctx.events._hooks)
        .flatMap(([event, hooks]) => hooks.map(() => event))
        .toSorted()
    const bare = await harness(false)
    const { host, chat } = await harness(config)
    await host.plugin.dispose()
    expect(await host.call(greet('blocked'))).toBe('ran')
    expect(listeners(host)).toEqual(listeners(bare.host))
    expect(chat.projections).toEqual({})
    expect(host.ctx.commands.list(chat.agent)).toEqual([])
  })
})
