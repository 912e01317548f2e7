import { describe, expect, test } from 'vitest'
import { answerApprovals, bash, escalated, harness, tool, write, writes } from './harness.ts'

const listen = (host, decision, prepend = false) => host.ctx.on('tools/pre-execute', async () => decision, { prepend })
const DENY = { kind: 'deny', reason: 'The other gate says no.' }
const ASK = { kind: 'ask', reason: 'The other gate wonders.' }

test.for([
  ['behind', false],
  ['ahead of', true],
])('a call that a listener %s ours denies raises no card, is not counted, and has its entry', async ([, prepend]) => {
  const { chat, host, user } = await harness({ askFor: 'changes' })
  listen(host, DENY, prepend)
  expect(await chat.call(write('a'))).toBe(`Error: ${DENY.reason}`)
  expect(user.cards).toEqual([])
  await expect.poll(() => chat.entries()).toMatchObject([{ verdict: 'deny', by: 'other', counted: false }])
})

describe("another listener's ask", () => {
  test("is dsh's one prompt, which carries our reasons too", async () => {
    const { chat, host, user } = await harness({ ask: ['bash(npm publish *)'] })
    listen(host, ASK)
    const prompts = answerApprovals(host, 'allowed-once', 'rejected')
    expect(await chat.say('go', bash('npm publish'), write('a'))).toEqual([
      'ran',
      expect.stringContaining('the user denied'),
    ])
    expect(prompts).toEqual([expect.stringMatching(/other gate wonders.*ask rule bash\(npm publish \*\)/), ASK.reason])
    expect(user.cards).toEqual([])
    expect(chat.entries('decision')).toMatchObject([
      { verdict: 'ask', outcome: 'allowed-once', counted: true },
      { verdict: 'ask', outcome: 'rejected', counted: false },
    ])
  })

  test('is answered by no grant or allow rule', async () => {
    const { chat, host } = await harness({ allow: ['write'] })
    await chat.command('/grants allow write')
    listen(host, ASK)
    expect(await chat.say('go', write('a'))).toEqual([expect.stringContaining('nobody is there to ask')])
  })

  test('is not raised for a call that a rule denies', async () => {
    const { chat, host } = await harness({ deny: ['write'] })
    listen(host, ASK)
    const prompts = answerApprovals(host, 'allowed-once')
    await chat.say('go', write('a'))
    expect([prompts, chat.verdicts()]).toEqual([[], ['deny rule']])
  })

  test('is not blamed on the user where dsh would reject it unseen', async () => {
    const { chat, host } = await harness({}, { policy: 'never' })
    listen(host, ASK)
    expect(await chat.say('go', write('a'))).toEqual([expect.stringContaining('policy is "never"')])
    expect(await (await chat.subagent()).say('go', write('a'))).toEqual([expect.stringContaining('another plugin')])
  })
})

describe('a listener that gets ahead of ours', () => {
  test('and skips it defeats no rule, card or budget, and costs no entry', async () => {
    const { chat, host, user } = await harness({ deny: ['bash(git push *)', 'pwsh(git push *)'], hardLimit: 2 })
    listen(host, { kind: 'allow' }, true)
    user.will('Stop')
    for (const call of [tool('pwsh', { command: 'git push' }), bash('git push'), ...writes(2)]) await chat.call(call)
    expect(chat.verdicts()).toEqual(['deny rule', 'deny rule', 'allow default', 'deny user'])
    expect(host.ran).toHaveLength(1)
  })

  test('and overrules it changes nothing', async () => {
    const { chat, host, user } = await harness({ askFor: 'changes' })
    host.ctx.on('tools/pre-execute', (_exec, next) => next().then(() => ({ kind: 'allow' })), { prepend: true })
    user.will('Deny')
    expect(await chat.call(write('a'))).toContain('the user denied')
    expect(chat.verdicts()).toEqual(['deny user'])
  })
})

test('a listener that throws fails the call, which still has its entry', async () => {
  const { chat, host } = await harness()
  host.ctx.on('tools/pre-execute', () => Promise.reject(new Error('broken gate')))
  expect(await chat.say('go', write('a'))).toEqual(['Error: broken gate'])
  expect(chat.verdicts()).toEqual(['deny other'])
})

describe('a call that is stopped after the gate let it through takes its count back', () => {
  const guarded = host => host.ctx.tools.guard(() => 'The guard says no.')
  const overruled = host =>
    host.ctx.on('tools/pre-execute', (_exec, next) => next().then(() => DENY), { prepend: true })
  test.for([
    ['by a guard', guarded, write('a'), 'other'],
    ['by a listener ahead of ours', overruled, write('a'), 'other'],
    ["by dsh's prompt for an escalation", host => answerApprovals(host, 'rejected'), escalated('npm ci'), 'approval'],
    ['for lack of such a tool', () => {}, tool('paint'), 'other'],
  ])('%s', async ([, arrange, call, cause]) => {
    const { chat, host } = await harness({ escalations: 'host' })
    host.onRun = async () => {
      host.onRun = undefined
      arrange(host)
      await chat.call(call)
    }
    await chat.say('go', bash('ls'))
    expect(chat.entries().slice(1)).toMatchObject([
      { verdict: 'allow', counted: true },
      { kind: 'blocked', cause },
    ])
    expect([host.ran.length, chat.projections.budget.used]).toEqual([1, 0])
  })

  test('but not one whose body fails', async () => {
    const { chat, host } = await harness()
    host.onRun = () => Promise.reject(new Error('exit 1'))
    await chat.say('go', write('a'))
    expect([chat.entries('blocked'), chat.projections.budget.used]).toEqual([[], 1])
  })
})

test("a listener that loads later and asks after the others, as dsh's auto-review does, brings one prompt", async () => {
  const { chat, host, user } = await harness({ ask: ['write'] })
  host.ctx.on('tools/pre-execute', (_exec, next) => next().then(below => (below.kind === 'allow' ? ASK : below)), {
    prepend: true,
  })
  const prompts = answerApprovals(host, 'rejected')
  await chat.say('go', write('a'))
  expect([prompts.length, user.cards, host.ran]).toEqual([1, [], []])
  expect(chat.entries('decision')).toMatchObject([{ outcome: 'rejected', counted: false }])
})
