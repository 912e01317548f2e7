import { expect, test } from 'vitest'
import { call, HOSTS, startSession, write } from '../driver/vitest.ts'

const writes = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => write(`file-${from + index}`))

test.for(HOSTS)(
  "dsh %s: under default config a goal's count spans its rounds and a restart, and Stop pauses the goal",
  async host => {
    const { dsh, web, model, session } = await startSession({ host })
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
  },
)

test("a schedule that the agent itself made doesn't restart the count", async () => {
  const { dsh, web, model, session } = await startSession({ config: { hardLimit: 4, include: ['write'] } })
  model.on('Nightly job', writes(3, 5))
  await session.send('Work, then schedule more', [
    writes(1, 2),
    call('schedule_create', { title: 'Nightly', prompt: 'Nightly job', after_seconds: 1 }),
  ])

  expect((await web.card()).options).toContain('Stop')
  expect([dsh.file('file-3'), dsh.file('file-4')]).toEqual(['text\n', undefined])
})

test("Stop ends ralph's rounds", async () => {
  const { dsh, model, session } = await startSession({ bundles: ['ralph-bundle'], config: { hardLimit: 2 } })
  const report = { status: 'continue', summary: 'Wrote a file.', evidence: [], nextSteps: ['Write more'], blocker: '' }
  for (const round of [1, 2, 3, 4]) {
    model.on(`Ralph round: ${round} of`, [write(`file-${round}`), call('structured_output', report)])
  }
  await session.send('Loop', [call('ralph', { objective: 'Write many files', maxRounds: 4 })])
  await (await session.card()).answer('Stop')
  await session.finished()

  expect([dsh.file('file-1'), dsh.file('file-2')]).toEqual(['text\n', undefined])
  expect(JSON.stringify(model.requests.map(request => request.news))).not.toContain('Ralph round: 3 of')
})
