import { describe, expect, test } from 'vitest'
import { bash, harness, write, writes } from './harness.ts'

const asking = { askFor: 'changes' }

describe('the permission card', () => {
  test('"Allow once" remembers nothing', async () => {
    const { chat, user } = await harness(asking)
    user.will('Allow once', 'Deny')
    expect(await chat.say('go', bash('npm test'), bash('npm test'))).toEqual([
      'ran',
      expect.stringContaining('the user denied'),
    ])
    expect(user.cards[0].options).toEqual(['Allow once', 'Allow for this session', 'Allow in this workspace', 'Deny'])
    expect(chat.entries('grant')).toEqual([])
  })

  test('a session grant survives a kill, and reaches no other session', async () => {
    const { chat, host, user } = await harness(asking)
    const heredoc = bash("python3 - <<'PY'\nprint(1)\nPY")
    user.will('Allow for this session', 'Allow for this session')
    await chat.say('go', bash('npm test'), heredoc)
    await host.crash()
    expect(await (await host.resume(chat.id)).say('again', bash('npm test'), heredoc)).toEqual(['ran', 'ran'])
    user.will('Deny')
    await (await host.open()).say('go', bash('npm test'))
    expect(user.cards).toHaveLength(3)
  })

  test('a refactor of 40 files takes one', async () => {
    const { chat, host, user } = await harness(asking)
    user.will('Allow for this session')
    await chat.say('confirm', writes(40))
    expect([user.cards.length, host.ran.length]).toEqual([1, 40])
  })

  test('shows the whole call as text, why it asks, and what it would remember', async () => {
    const { chat, user } = await harness(asking)
    const command = "git commit -m '```\n# <b>x</b>\u202e\n````'"
    user.will('Deny')
    await chat.say('go', bash(command, { note: '[safe](http://x) `a`' }))
    const { detail } = user.cards[0]
    expect(detail).toContain("`````bash\ngit commit -m '```\n# <b>x</b>\\u202e\n````'\n`````")
    expect(detail).toContain('`` note: [safe](http://x) `a` ``')
    expect(detail).toContain('No rule or grant covers it.')
    expect(detail).toContain('`bash(git commit *)`')
  })

  test('typed text denies and reaches the model, but not the ledger', async () => {
    const { chat, user } = await harness(asking)
    user.will({ typed: 'no, use pnpm' }, { typed: 'confirm' }, [undefined])
    const results = await chat.say('go', bash('npm ci'), bash('npm ci'), bash('npm ci'))
    expect(results[0]).toContain('The user wrote: no, use pnpm')
    expect(chat.verdicts()).toEqual(['deny user', 'deny user', 'deny user'])
    expect(JSON.stringify(chat.entries())).not.toContain('pnpm')
  })

  test('dismissing it denies', async () => {
    const { chat, user } = await harness(asking)
    user.onCard = card => card.dismiss()
    expect(await chat.say('go', write('a'))).toEqual([expect.stringContaining('the user denied')])
  })

  test('a secret is in no entry or journal, whatever the answer', async () => {
    const { chat, user } = await harness(asking)
    user.will('Allow once', 'Allow in this workspace', 'Allow in this workspace')
    const deploy = bash('API_TOKEN=dummy123 ./deploy.sh')
    await chat.say('go', deploy, deploy, bash('sudo mysql --password=dummy123 -e "drop table t"'))
    expect(user.cards.at(-1).options).toEqual(['Allow once', 'Deny'])
    expect(chat.entries('decision')).toHaveLength(3)
    expect(JSON.stringify(chat.entries())).not.toContain('dummy123')
  })

  test('speaks Chinese under locale: zh', async () => {
    const { chat, user } = await harness({ ...asking, locale: 'zh' })
    user.will('本会话内允许', '拒绝')
    expect(await chat.say('go', write('a'), write('b'), bash('npm ci'))).toEqual([
      'ran',
      'ran',
      expect.stringContaining('用户拒绝'),
    ])
    expect(chat.notices()[0]).toContain('本轮改动：1/15')
  })
})

describe('an open card goes away, and a late answer grants nothing,', () => {
  test.for([
    ['when the turn is stopped', {}, ({ chat }) => chat.agent.cancel({ kind: 'user' }), 'cancelled'],
    ['when askTimeout passes', { askTimeout: 0.05 }, () => {}, 'timeout'],
    ['when the plugin unloads', {}, ({ host }) => host.plugin.dispose(), 'unloaded'],
    ['when a new config denies the call', {}, ({ host }) => host.reconfigure({ deny: ['bash'] }), 'rule'],
  ])('%s', async ([, config, interrupt, cause]) => {
    const scene = await harness({ ...asking, ...config })
    const { chat, host, user } = scene
    const turn = chat.say('go', bash('npm ci'))
    const card = await user.nextCard()
    await interrupt(scene)
    await turn
    card.answer('Allow for this session')
    await chat.work()
    expect(card.signal.aborted).toBe(true)
    expect(host.ran).toEqual([])
    expect(chat.entries()).toMatchObject([{ kind: 'card' }, { kind: 'decision', verdict: 'deny', cause }])
  })
})

describe('parallel calls', () => {
  test('a grant settles the waiting calls that it covers, past one that it does not', async () => {
    const { chat, user } = await harness(asking)
    const [first, other, ...rest] = ['npm test', 'npm ci', 'npm test a', 'npm test b'].map(command =>
      chat.call(bash(command)),
    )
    ;(await user.nextCard()).answer('Allow for this session')
    expect(await Promise.all([first, ...rest])).toEqual(['ran', 'ran', 'ran'])
    ;(await user.nextCard()).answer('Deny')
    expect(await other).toContain('the user denied')
    expect(user.cards).toHaveLength(2)
  })

  test('never overshoot the budget', async () => {
    const { chat, host, user } = await harness({ hardLimit: 3 })
    user.will('Allow 3 more', 'Stop')
    await Promise.all(writes(12).map(call => chat.call(call)))
    expect([host.ran.length, user.cards.length]).toEqual([5, 2])
  })

  test('one that is cancelled while it waits its turn raises no card', async () => {
    const { chat, user } = await harness(asking)
    const stop = new AbortController()
    const calls = [chat.call(bash('npm test')), chat.call(bash('npm ci'), { signal: stop.signal })]
    const card = await user.nextCard()
    stop.abort()
    expect(await calls[1]).toContain('the turn was stopped')
    card.answer('Allow once')
    expect([await calls[0], user.cards.length]).toEqual(['ran', 1])
  })
})

describe('while a card is open', () => {
  test('a grant made elsewhere takes it away and runs the call', async () => {
    const { chat, host, user } = await harness(asking)
    const turn = chat.say('go', bash('npm test'))
    const card = await user.nextCard()
    await (await host.open()).command('/grants allow bash(npm test *) --workspace')
    expect([await turn, card.signal.aborted]).toEqual([['ran'], true])
    expect(chat.verdicts()).toEqual(['allow grant'])
  })

  test.for([
    ['the budget card', { hardLimit: 1, count: 'calls' }, 'npm test', 'Allow 1 more'],
    ['a card for another part of the call', {}, 'npm test && npm ci', 'Allow once'],
  ])('a revoke is honoured behind %s', async ([, config, command, answer]) => {
    const { chat, host, user } = await harness({ ...asking, ...config })
    await chat.command('/grants allow bash(npm test *)')
    const turn = chat.say('go', bash(command))
    const card = await user.nextCard()
    await chat.command('/grants revoke all')
    user.will('Deny')
    card.answer(answer)
    await turn
    expect(user.cards[1].detail).toContain('`@checks`')
    expect(host.ran).toEqual([])
  })
})
