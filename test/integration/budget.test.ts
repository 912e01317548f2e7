import { describe, expect, test } from 'vitest'
import { bash, harness, read, tool, write, writes } from './harness.ts'

const goalRound = round => ({ kind: 'goal', goalId: 'goal-1', revision: 1, round })
const SCHEDULE = { kind: 'plugin', plugin: 'schedule' }
const STOPPED = expect.stringContaining('changes are stopped')

async function stopped(config) {
  const scene = await harness({ hardLimit: 2, ...config })
  scene.user.will('Stop')
  await scene.chat.say('go', writes(2))
  return scene
}

describe('the three tiers', () => {
  test('remind, then tell the model to stop, then ask', async () => {
    const { chat, user } = await harness({ freeLimit: 1, hardLimit: 3 })
    user.will('Stop')
    await chat.say('go', write('a'), read('a'), write('b'), write('c'))
    expect(chat.notices()).toEqual([
      'Changes this turn: 1/3.\nKeep to what was asked.',
      expect.stringMatching(/^Changes this turn: 2\/3\.\nStop making changes.*"confirm"/),
    ])
    expect(user.cards.map(card => card.options)).toEqual([['Allow 3 more', 'Allow the rest of this turn', 'Stop']])
  })

  test("take dsh-confirm-gate's config, and its words", async () => {
    const { chat, user } = await harness({
      freeLimit: 1,
      hardLimit: 3,
      confirmWord: 'approved',
      reminderText: 'Easy.',
      warningText: 'Halt.',
      askReason: 'Too many.',
      include: [],
      exclude: [],
      resetOnUserMessage: true,
      resetOnConfirm: false,
    })
    user.will({ typed: 'approved' })
    expect(await chat.say('go', ...writes(7))).toEqual(Array(7).fill('ran'))
    expect(chat.notices().map(text => text.split('\n').at(-1))).toEqual(['Easy.', 'Halt.', 'The user wrote: approved'])
    expect(user.cards[0].questions[0].question).toContain('Too many.')
  })

  test('remind at the first change and at each fifth, and leave earlier messages as they were', async () => {
    const { chat, host } = await harness()
    await chat.say('go', writes(3), write('a'), write('b'), write('c'))
    expect(chat.notices().map(text => text.split('\n')[0])).toEqual([
      'Changes this turn: 3/15.',
      'Changes this turn: 5/15.',
    ])
    const [, second, third] = host.model.requests
    expect(third.messages.slice(0, second.messages.length)).toEqual(second.messages)
    expect(third.system).toBe(second.system)
  })
})

describe('the budget card', () => {
  test('"Allow N more" counts this call first', async () => {
    const { chat, host, user } = await harness({ hardLimit: 3 })
    user.will('Allow 3 more', 'Stop')
    await chat.say('go', ...writes(8))
    expect(host.ran).toHaveLength(5)
    expect(chat.notices().at(-1)).toBe('Changes this turn: 5/6.\nKeep to what was asked.')
  })

  test('after Stop, changes are denied with no card and reads run', async () => {
    const { chat, user } = await stopped({ exclude: ['bash'] })
    expect(await chat.work(write('a'), bash('npm ci'), read('a'), tool('todo_write'))).toEqual([
      STOPPED,
      STOPPED,
      'ran',
      'ran',
    ])
    expect(user.cards).toHaveLength(1)
  })

  test('typed text stops, and reaches the model', async () => {
    const { chat, user } = await harness({ hardLimit: 1 })
    user.will({ typed: 'do not confirm, explain first' })
    expect(await chat.say('go', writes(2))).toEqual([expect.stringContaining('explain first'), STOPPED])
  })

  test('is one card with the permission question when a call needs both', async () => {
    const { chat, user } = await harness({ askFor: 'changes', hardLimit: 1 })
    user.will(['Deny', 'Allow 1 more'], 'Allow once', ['Allow for this session', 'Allow the rest of this turn'])
    await chat.say('go', writes(5))
    expect(user.cards.map(card => card.kinds)).toEqual([
      ['permission', 'budget'],
      ['permission'],
      ['permission', 'budget'],
    ])
    expect(chat.verdicts()).toEqual(['deny user', 'allow user', 'allow user', 'allow grant', 'allow grant'])
  })

  test('comes in Full access, and for calls that a grant covers', async () => {
    const { chat, user } = await harness(
      { askFor: 'changes', hardLimit: 2 },
      { sandbox: 'danger-full-access', policy: 'never' },
    )
    await chat.command('/grants allow write')
    user.will('Stop')
    await chat.say('go', writes(2))
    expect(user.cards.map(card => card.kinds)).toEqual([['budget']])
  })
})

describe("the user's messages", () => {
  test('restart the count', async () => {
    const { chat } = await harness({ hardLimit: 3 })
    await chat.say('one', writes(2))
    expect(await chat.say('two', writes(2))).toEqual(['ran', 'ran'])
  })

  test('keep it under resetOnUserMessage: false, through a kill', async () => {
    const { chat, host, user } = await harness({ resetOnUserMessage: false, hardLimit: 4 })
    await chat.say('one', writes(2))
    await host.crash()
    user.will('Stop')
    const results = await (await host.resume(chat.id)).say('two', writes(2, 2))
    expect(results).toEqual(['ran', expect.stringContaining('the user stopped')])
  })

  test('end a stop and a lift even then', async () => {
    const { chat, user } = await stopped({ resetOnUserMessage: false })
    user.will('Allow the rest of this turn', 'Stop')
    expect(await chat.say('go on', writes(3))).toEqual(['ran', 'ran', 'ran'])
    expect(await chat.say('more', write('a'))).toEqual([expect.stringContaining('the user stopped')])
  })

  test('lift the budget with the word, but no rule', async () => {
    const { chat } = await harness({ hardLimit: 2, deny: ['write(x)'] })
    expect(await chat.say('ok, confirm', ...writes(3), write('x'))).toEqual([
      'ran',
      'ran',
      'ran',
      expect.stringContaining('deny rule'),
    ])
    expect(chat.notices()).toEqual([])
  })

  test('restart the count with the word under resetOnConfirm', async () => {
    const { chat, user } = await stopped({ resetOnConfirm: true, resetOnUserMessage: false })
    user.will('Stop')
    expect(await chat.say('confirm', writes(2))).toEqual(['ran', expect.stringContaining('the user stopped')])
  })

  test.for(['steer', 'followup'])('keep a lift when sent while the agent works (%s)', async how => {
    const { chat, host } = await harness({ hardLimit: 2 })
    host.onRun = () => host.ran.length === 0 && chat.interject('also the tests', how)
    await chat.say('confirm', write('a'), ...(how === 'followup' ? [[]] : []), writes(4))
    expect(host.ran).toHaveLength(5)
    await chat.say('thanks')
    expect(chat.projections.budget).toMatchObject({ used: 0, lifted: false })
  })

  test.for(['steer', 'followup'])('end no stop that came after they were sent (%s)', async how => {
    const { chat, host, user } = await harness({ hardLimit: 2 })
    host.onRun = () => host.ran.length === 0 && chat.interject('confirm', how)
    user.will('Stop')
    await chat.say('go', writes(2), ...(how === 'followup' ? [[]] : []), writes(3))
    expect([host.ran.length, chat.verdicts().length]).toEqual([1, 5])
    expect(await chat.say('go on', write('a'))).toEqual(['ran'])
  })

  test.for([{ kind: 'user', principal: { kind: 'guest' } }, { kind: 'im' }, { kind: 'webhook' }])(
    'from %j restart the count, but lift nothing and end no stop',
    async source => {
      const { chat } = await harness()
      await chat.say('go', writes(2))
      await chat.prompt(source, 'confirm')
      expect(chat.projections.budget).toMatchObject({ used: 0, lifted: false })
      expect(await (await stopped()).chat.prompt(source, 'confirm', write('a'))).toEqual([STOPPED])
    },
  )

  test('are not notices or other context', async () => {
    const { chat } = await stopped()
    expect(await chat.prompt({ kind: 'plugin', plugin: 'other' }, 'confirm', write('a'))).toEqual([STOPPED])
  })
})

describe('include and exclude', () => {
  const calls = [write('a'), bash('npm test'), bash('npm test && npm ci'), bash('ls')]
  test.for([
    [{ include: ['write'] }, [true, false, false, false]],
    [{ include: ['bash(npm ci *)'] }, [false, false, true, false]],
    [{ exclude: ['bash(npm test *)'] }, [true, false, true, false]],
    [{ exclude: ['*'] }, [false, false, false, false]],
  ])('%j', async ([config, counted]) => {
    const { chat } = await harness(config)
    await chat.say('go', calls)
    expect(chat.entries('decision').map(entry => entry.counted)).toEqual(counted)
  })
})

describe('goals and schedules', () => {
  test("a goal begins a turn, its rounds continue it, and the model isn't told to stop", async () => {
    const { chat, host, user } = await harness({ freeLimit: 0, hardLimit: 4 })
    await chat.say('go', writes(3))
    await chat.prompt(goalRound(1), 'round', writes(2))
    await host.crash()
    const resumed = await host.resume(chat.id)
    user.will('Stop')
    expect(await resumed.prompt(goalRound(2), 'round', ...writes(2, 2))).toEqual([
      'ran',
      expect.stringContaining('the user stopped'),
    ])
    expect(resumed.notices().slice(1).join()).not.toContain('Stop making')
  })

  test("the agent can't start or resume a goal to get out of a stop; the user can", async () => {
    const { chat, user } = await stopped()
    expect(await chat.work(tool('update_goal', { action: 'resume' }), tool('create_goal'))).toEqual([STOPPED, STOPPED])
    user.will('Allow 2 more')
    expect(await chat.prompt(goalRound(2), 'round', write('a'))).toEqual(['ran'])
  })

  test('a scheduled run begins a turn, but ends no stop', async () => {
    const { chat } = await harness({ hardLimit: 2 })
    await chat.say('confirm', writes(3))
    await chat.prompt(SCHEDULE, 'confirm', write('a'))
    expect(chat.projections.budget).toMatchObject({ used: 1, lifted: false })
    expect(await (await stopped()).chat.prompt(SCHEDULE, 'time', write('a'))).toEqual([STOPPED])
  })
})
