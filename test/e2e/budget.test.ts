import { expect, test } from 'vitest'
import { bash, HOSTS, startSession, write } from '../driver/vitest.ts'

test.for(HOSTS)('dsh %s: the model gets one notice a step, and no earlier message changes', async host => {
  const { model, session } = await startSession({
    host,
    config: { freeLimit: 2, hardLimit: 9, reminderText: 'A reminder.', warningText: 'A warning.' },
  })
  await session.run('Work', [[write('1'), write('2')], bash('ls'), [write('3'), write('4')]])

  const [, ...afterSteps] = model.requests
  expect(
    afterSteps.map(({ news }) => news.filter(({ role }) => role === 'user').map(({ content }) => content)),
  ).toEqual([[expect.stringContaining('A reminder.')], [], [expect.stringContaining('A warning.')]])
  for (const [index, { messages }] of afterSteps.entries()) {
    const earlier = model.requests[index]!.messages
    expect(messages.slice(0, earlier.length)).toEqual(earlier)
  }
})

test.for(HOSTS)('dsh %s: the confirm word lifts the budget, and a message in mid-turn keeps the lift', async host => {
  const { dsh, session } = await startSession({ host, config: { hardLimit: 2 } })
  const interject = async () => {
    await session.steer('Also mind the tests')
    return write('3')
  }
  await session.run('confirm', [write('1'), write('2'), interject, write('4'), write('5')])
  expect(dsh.file('5')).toBeDefined()

  await session.send('Next task', [write('6'), write('7')])
  expect((await session.card()).options).toContain('Stop')
})
