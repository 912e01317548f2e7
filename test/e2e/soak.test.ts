// Kills the real host at random moments. The long run: SOAK_KILLS=200 SOAK_SEED=1 npm test -- soak
// A seed fixes the work and when each kill is sent. Where it lands varies, and the checks hold wherever that is.
import { setTimeout as delay } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { call, Program, startSession, subagent } from '../driver/vitest.ts'
import type { Call, Dsh, Session, Web } from '../driver/vitest.ts'

const KILLS = Number(process.env.SOAK_KILLS ?? 10)
const SEED = Number(process.env.SOAK_SEED ?? 1)
const KILLS_PER_SESSION = 10
const PROGRAMS = 12

const change = fc.record({
  program: fc.nat(PROGRAMS - 1),
  via: fc.constantFrom('root', 'subagent', 'run_code'),
})
const round = fc.record({
  changes: fc.array(change, { minLength: 4, maxLength: 8 }),
  answer: fc.constantFrom('Allow for this session', 'Allow in this workspace'),
  killAfterFrames: fc.nat(300),
  thenMilliseconds: fc.nat(20),
})
type Round = typeof round extends fc.Arbitrary<infer Value> ? Value : never

const roundsOfSession = fc.noBias(fc.array(round, { minLength: KILLS_PER_SESSION, maxLength: KILLS_PER_SESSION }))
const sessions = await fc.sample(roundsOfSession, { seed: SEED, numRuns: Math.ceil(KILLS / KILLS_PER_SESSION) })

function route(dsh: Dsh, change: Call, via: string, mark: string): Call {
  if (via === 'root') return change
  if (via === 'run_code') {
    return call('run_code', { code: `await tools.bash(${JSON.stringify(change.args)})`, description: 'Run a program' })
  }
  dsh.model.on(`Do ${mark}.`, [change])
  return subagent(`Do ${mark}.`)
}

/** Answers cards until the turn ends or dsh dies. */
async function answerCards(session: Session, label: string): Promise<void> {
  for (let card = await session.next(); card; card = await session.next()) await card.answer(label)
}

/** Kills dsh at the round's moment, or just after the turn if that ends first. True if the turn was cut short. */
async function killDuring(web: Web, turn: Promise<void>, moment: Round): Promise<boolean> {
  const { events: frames, watch } = web.connection
  const enough = frames.length + moment.killAfterFrames
  await Promise.race([watch.until(() => frames.length >= enough), turn])
  await delay(moment.thenMilliseconds)
  await web.process.kill('SIGKILL')
  return turn.then(
    () => false,
    () => true,
  )
}

test.for(sessions.map((rounds, index) => ({ rounds, number: index + 1 })))(
  `session $number of seed ${SEED} survives ${KILLS_PER_SESSION} kills`,
  async ({ rounds }, { annotate }) => {
    const { dsh, web, session } = await startSession({
      config: { ask: ['bash(./task-*)'], hardLimit: 1000, resetOnUserMessage: false },
      patch: [{ id: 'tools', config: { mode: 'both' } }],
    })
    const programs = Array.from({ length: PROGRAMS }, (_, index) => new Program(dsh, `task-${index}`))
    // Every answer is one to remember, so a program that has run is a grant that was acted on.
    const granted = () => programs.filter(program => program.runs.length > 0)
    await session.run('Get ready.')

    let cutShort = 0
    for (const [number, each] of rounds.entries()) {
      const grantedBefore = granted()
      const script = each.changes.map(({ program, via }, step) => {
        const mark = `round${number}step${step}`
        return route(dsh, programs[program]!.call(mark), via, mark)
      })
      const turn = session.send(`Round ${number}.`, script).then(() => answerCards(session, each.answer))
      if (await killDuring(web, turn, each)) cutShort++
      expect(session.cards.filter(card => grantedBefore.some(({ command }) => card.text.includes(command)))).toEqual([])

      await web.start()
      expect(await session.log()).not.toEqual([])
    }

    await session.run(
      'Use every grant.',
      granted().map(program => program.call('last')),
    )
    expect(granted().length).toBeGreaterThan(0)
    expect(granted().filter(program => !program.runs.includes('last'))).toEqual([])

    const counted = (await dsh.decisions(session.id)).filter(row => row.counted)
    const ran = programs.flatMap(({ command, runs }) => runs.map(mark => `${command} ${mark}`))
    expect(counted.map(row => row.summary)).toEqual(expect.arrayContaining(ran))
    expect(await session.command('/grants')).toContain(`${counted.length}/1000`)
    await annotate(`${cutShort} kills in mid-turn, ${ran.length} changes ran, ${granted().length} grants acted on`)
  },
)
