import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { answerApprovals, bash, harness, tool, write, writes } from './harness.ts'

const search = tool('mcp__docs__search')
const publish = tool('mcp__docs__publish')

function captureStderr() {
  const spy = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => spy.mockRestore())
  return () => spy.mock.calls.join('')
}

describe('with nobody to ask', () => {
  test('a call that needs a grant is denied at once, with the config that allows it, on stderr too', async () => {
    const stderr = captureStderr()
    const { chat, host } = await harness({}, { cards: false })
    const [denial] = await chat.say('go', publish)
    expect(denial).toContain('nobody is there to ask')
    expect(stderr()).toContain(denial.replace('Error: ', ''))
    await host.reconfigure({ allow: JSON.parse(/allow: (\[.*\])/.exec(denial)[1]) })
    expect(await chat.work(publish)).toEqual(['ran'])
    expect(chat.verdicts()).toEqual(['deny unattended', 'allow rule'])
  })

  test('the default budget only counts, silently', async () => {
    const { chat, host } = await harness({}, { cards: false })
    await chat.say('go', ...writes(40))
    expect([host.ran.length, chat.projections.budget.used, chat.notices()]).toEqual([40, 40, []])
  })

  test('a hardLimit that the user set holds', async () => {
    captureStderr()
    const { chat } = await harness({ freeLimit: 0, hardLimit: 2 }, { cards: false })
    expect(await chat.say('go', ...writes(2))).toEqual(['ran', expect.stringContaining('raise hardLimit')])
    expect(chat.notices().join()).not.toContain('confirm')
  })
})

test('a switch of mode applies to the next call, and the policy is named rather than the user', async () => {
  const { chat, user } = await harness()
  chat.session.append('approval/policy', { policy: 'never' })
  const [denial] = await chat.say('go', search)
  expect(denial).toMatch(/policy is "never"/)
  expect(denial).not.toMatch(/the user (denied|rejected)/)
  chat.session.append('sandbox/mode', { mode: 'danger-full-access' })
  expect(await chat.work(search)).toEqual(['ran'])
  chat.session.append('approval/policy', { policy: 'ask' })
  user.will('Deny')
  expect(await chat.work(search)).toEqual([expect.stringContaining('the user denied')])
})

describe("with no question provider, dsh's approval", () => {
  test('asks for a permission, but not for a subagent, whose call the editor never saw, and logs no secret', async () => {
    const { chat, host } = await harness({ askFor: 'changes' }, { cards: false })
    const prompts = answerApprovals(host, 'allowed-once', 'rejected')
    const child = await chat.subagent()
    host.onRun = () => child.say('task', write('a'))
    await chat.say('go', bash('API_TOKEN=dummy123 ./deploy.sh'))
    expect(chat.entries('decision')).toMatchObject([
      { verdict: 'ask', outcome: 'allowed-once' },
      { verdict: 'deny', cause: 'unseen', agent: child.id },
    ])
    expect(prompts[0]).toContain('./deploy.sh')
    expect(prompts[0]).not.toContain('dummy123')
  })

  test('extends the budget by the one call that the editor shows, or stops it', async () => {
    const { chat, host } = await harness({ hardLimit: 2 }, { cards: false })
    const prompts = answerApprovals(host, 'allowed-once', 'rejected')
    await chat.say('go', writes(6))
    expect([host.ran.length, prompts.length]).toEqual([2, 2])
  })

  test('that nobody answers is a denial with the real cause', async () => {
    captureStderr()
    const { chat, host } = await harness({}, { cards: false })
    answerApprovals(host, 'unavailable')
    expect(await chat.say('go', publish)).toEqual([expect.stringContaining('nobody is there to ask')])
  })
})

describe('a turn-based chat channel', () => {
  async function inChat(config, owns = () => true) {
    const scene = await harness(config)
    scene.host.ctx.provide('wechatQueue', { owns })
    return scene
  }

  test('gets no question card', async () => {
    const { chat } = await inChat()
    expect(await chat.say('go', tool('ask_user_question'))).toEqual([expect.stringContaining('Ask in plain text')])
  })

  test('lifts the budget with the word', async () => {
    const { chat } = await inChat({ hardLimit: 2 })
    expect(await chat.say('go', writes(2))).toEqual(['ran', expect.stringContaining('reply "confirm"')])
    expect(await chat.say('confirm', writes(3))).toEqual(['ran', 'ran', 'ran'])
  })

  test.for([
    [{}, publish],
    [{ askFor: 'changes' }, bash('npm ci && git commit -m "a b"')],
    [{ askFor: 'changes' }, write('a.txt')],
    [{ askFor: 'changes', ask: ['bash(npm publish *)'] }, bash('npm ci && npm publish')],
    [
      { askFor: 'changes', ask: [{ match: 'bash(make *)', args: { workdir: 'a "b" *' }, in: '/' }] },
      bash('make', { workdir: 'a "b" c' }),
    ],
    [{ ask: [{ match: 'greet', args: { name: 'Ada' } }] }, tool('greet', { name: 'Ada' })],
  ])('grants with the lines that a denial gives: %j', async ([config, call]) => {
    const { chat, user } = await inChat(config)
    const [denial] = await chat.say('go', call)
    expect(await chat.say(denial.match(/^\/grants allow .*/gm).join('\n'), call)).toEqual(['ran'])
    expect(user.cards).toEqual([])
  })

  test("takes no /grants line from a subagent's prompt", async () => {
    const { chat } = await inChat()
    await (await chat.subagent()).say('/grants allow mcp__docs__publish', publish)
    expect(chat.entries()).toMatchObject([{ verdict: 'deny', by: 'unattended' }])
  })

  test('whose check throws is not one', async () => {
    const { chat, user } = await inChat({}, () => {
      throw new Error('not ready')
    })
    user.will('Allow once')
    expect(await chat.say('/grants allow mcp__docs__publish', publish)).toEqual(['ran'])
    expect(chat.verdicts()).toEqual(['allow user'])
  })
})
