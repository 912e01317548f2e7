// dsh runs one agent's changes one after another, even within a step. Only subagents make them at the same time.
import { expect, test } from 'vitest'
import { Program, startSession, subagent, write } from '../driver/vitest.ts'

const parts = ['part a', 'part b', 'part c', 'part d']

test('calls of one kind in one step take one card', async () => {
  const { dsh, session } = await startSession({ config: { askFor: 'changes' } })
  const deploy = new Program(dsh, 'deploy')
  await session.send('Deploy thrice', [[deploy.call(), deploy.call(), deploy.call()]])
  await (await session.card()).answer('Allow for this session')
  await session.finished()
  expect(deploy.runs).toHaveLength(3)
})

test('a new grant settles the waiting calls that it covers', async () => {
  const { dsh, web, model, session } = await startSession({ config: { ask: ['bash(./deploy.sh *)'] } })
  const deploy = new Program(dsh, 'deploy')
  for (const part of parts) model.on(part, [deploy.call(), `Finished ${part}.`])
  await session.send('Split the work', [parts.map(part => subagent(part))])
  await web.called('bash', parts.length)

  await (await web.card()).answer('Allow for this session')
  for (const part of parts) await web.heard(`Finished ${part}.`)
  expect(deploy.runs).toHaveLength(parts.length)
  expect(session.cards).toHaveLength(1)
})

test('calls made at the same time never overshoot the budget', async () => {
  const { dsh, web, model, session } = await startSession({ config: { hardLimit: 3, include: ['write'] } })
  for (const part of parts) model.on(part, [write(part), `Finished ${part}.`])
  await session.send('Split the work', [parts.map(part => subagent(part))])
  await web.called('write', parts.length)

  await (await web.card()).answer('Stop')
  for (const part of parts) await web.heard(`Finished ${part}.`)
  expect(parts.filter(part => dsh.file(part))).toHaveLength(2)
  expect(session.cards).toHaveLength(1)
})
