import { expect, test } from 'vitest'
import { call, startSession, write } from '../driver/vitest.ts'

const writes = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => write(`file-${from + index}`))

test("under default config a goal's count spans its rounds and a restart, and Stop pauses the goal", async () => {
  const { dsh, web, model, session } = await startSession()
  const reachedNinth = Promise.withResolvers<void>()
  const hang = () => {
    reachedNinth.resolve()
    return new Promise<never>(() => {})
  }
  model.on('<goal_round>', [writes(1, 4), 'End of round one.'])
  model.on('<goal_round>', [writes(5, 8), hang])
  await session.command('/goal Write many files')
  await reachedNinth.promise

  await web.restart()
  model.on('<goal_round>', writes(9, 16))
  await session.command('/goal resume')
  const card = await web.card()
  expect([dsh.file('file-14'), dsh.file('file-15')]).toEqual(['text\n', undefined])

  const askedAt = session.events.at(-1)!.seq
  await card.answer('Stop')
  await session.event(event => event.type === 'turn/end' && event.seq > askedAt)
  expect(await session.command('/goal')).toMatch(/paused/i)
  expect([dsh.file('file-15'), dsh.file('file-16')]).toEqual([undefined, undefined])
})

test('a scheduled run begins a turn with a budget of its own', async () => {
  const { dsh, web, model, session } = await startSession({
    config: { hardLimit: 3, include: ['write'] },
    patch: [{ insert: [{ id: 'schedule', name: '@deepseek-ai/dsh-schedule' }] }],
  })
  model.on('Nightly job', writes(3, 5))
  await session.send('Work, then schedule more', [
    writes(1, 2),
    call('schedule_create', { prompt: 'Nightly job', after_seconds: 1 }),
  ])

  expect((await web.card()).options).toContain('Stop')
  expect([dsh.file('file-4'), dsh.file('file-5')]).toEqual(['text\n', undefined])
})
