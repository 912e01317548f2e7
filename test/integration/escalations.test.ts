import { expect, test } from 'vitest'
import { answerApprovals, bash, escalated, harness } from './harness.ts'

const approvalsOf = chat =>
  chat.session.events.filter(event => event.type === 'approval/decided').map(event => event.data.outcome)

test("an escalation gets our card in place of dsh's, is remembered, and dsh still logs its pair", async () => {
  const { chat, host, user } = await harness()
  const prompts = answerApprovals(host)
  user.will('Allow for this session')
  expect(await chat.say('go', escalated('npm ci'), escalated('npm ci'))).toEqual(['ran', 'ran'])
  expect(user.cards).toMatchObject([{ detail: expect.stringContaining('danger-full-access') }])
  expect(prompts).toEqual([])
  expect(approvalsOf(chat)).toEqual(['allowed-once', 'allowed-once'])
})

test('no plain grant, allow rule, read, or grant for another mode answers one', async () => {
  const { chat, user } = await harness({ allow: ['bash(make *)'] }, { sandbox: 'read-only' })
  await chat.command('/grants allow bash(npm test *)')
  user.will('Allow for this session')
  user.onCard = card => card.answer('Deny')
  const commands = ['npm ci', 'npm test', 'make', 'ls']
  await chat.say(
    'go',
    escalated('npm ci', 'workspace-write'),
    commands.map(command => escalated(command)),
  )
  expect(chat.verdicts()).toEqual(['allow user', ...commands.map(() => 'deny user')])
})

test('clearing one call answers no later prompt that reuses its id', async () => {
  const { chat, host, user } = await harness()
  const prompts = answerApprovals(host, 'rejected')
  user.will('Allow once')
  await chat.say('go', { ...escalated('npm ci'), id: 'same' })
  const reason = 'escalate sandbox to danger-full-access: again'
  host.onRun = ({ agent, callId }) => host.ctx.approval.request({ agent, callId, toolName: 'bash', reason })
  await chat.work({ ...bash('ls'), id: 'same' })
  expect(prompts).toEqual([reason])
})

test('escalations: host leaves them to dsh', async () => {
  const { chat, host, user } = await harness({ escalations: 'host' })
  const prompts = answerApprovals(host, 'allowed-once')
  expect(await chat.say('go', escalated('npm ci'))).toEqual(['ran'])
  expect([prompts.length, user.cards.length]).toEqual([1, 0])
})

test('one that dsh would reject is denied at once, with the real cause', async () => {
  const { chat, user } = await harness()
  expect(await (await chat.subagent()).say('task', escalated('npm ci'))).toEqual([
    expect.stringContaining('no subagent'),
  ])
  chat.session.append('approval/policy', { policy: 'never' })
  expect(await chat.say('go', escalated('npm ci'))).toEqual([expect.stringContaining('policy is "never"')])
  expect([user.cards, approvalsOf(chat)]).toEqual([[], []])
})

test('one to the mode already in force raises no card', async () => {
  const { chat } = await harness()
  expect(await chat.say('go', escalated('npm ci', 'workspace-write'))).toEqual([
    expect.stringContaining('not strictly wider'),
  ])
})

test('one that dsh rejects unasked, for a subagent in a narrower mode than its root, is not run', async () => {
  const { chat } = await harness()
  const child = await chat.subagent()
  chat.session.append('sandbox/mode', { mode: 'danger-full-access' })
  expect(await child.say('task', escalated('npm ci'))).toEqual([expect.stringContaining('rejected escalating')])
  expect(chat.entries('blocked')).toMatchObject([{ cause: 'approval' }])
})
