// Kills each real host at random moments. The long run: SOAK_KILLS=200 SOAK_SEED=1 npm test -- soak
// A seed fixes the work and when each kill is sent. Where it lands varies, and the checks hold wherever that is.
import { setTimeout as delay } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { bash, HOSTS, Program, runCode, startSession, subagent, subCall } from '../driver/vitest.ts'
import type { Call, Dsh, ModelRequest, Script, Session, Web } from '../driver/vitest.ts'

const KILLS = Number(process.env.SOAK_KILLS ?? 10)
const SEED = Number(process.env.SOAK_SEED ?? 1)
const KILLS_PER_SESSION = 5
const TASKS = 12
const POLICY = 'deny: [bash(./forbidden.sh *)]\nallow: [bash(./trusted.sh *)]\n'

const change = fc.record({
  what: fc.oneof(fc.nat(TASKS - 1), fc.constantFrom('trusted', 'forbidden', 'edited', 'unedited')),
  bySubagent: fc.boolean(),
})
const round = fc.record({
  changes: fc.array(change, { minLength: 4, maxLength: 8 }),
  answer: fc.constantFrom('Allow for this session', 'Allow in this workspace'),
  killAfterEvents: fc.nat(100),
  thenMilliseconds: fc.nat(20),
})
type Round = typeof round extends fc.Arbitrary<infer Value> ? Value : never

const roundsOfSession = fc.noBias(fc.array(round, { minLength: KILLS_PER_SESSION, maxLength: KILLS_PER_SESSION }))
const sessions = await fc.sample(roundsOfSession, { seed: SEED, numRuns: Math.ceil(KILLS / KILLS_PER_SESSION) })

/** Under the preset `ptc`, a call is made from inside `run_code`. */
const make =
  (call: Call) =>
  ({ tools }: ModelRequest) =>
    tools.some(({ name }) => name === call.tool) ? call : runCode(subCall(call))

/** A subagent may run in the background, so the root waits for each before its next step. */
function scriptOf(dsh: Dsh, calls: { call: Call; bySubagent: boolean; mark: string }[]): Script {
  let child = Promise.resolve()
  const steps = calls.map(({ call, bySubagent, mark }) => async (request: ModelRequest) => {
    await child
    if (!bySubagent) return make(call)(request)
    child = new Promise(resolve => dsh.model.on(`Do ${mark}.`, [make(call), () => (resolve(), 'Done.')]))
    return make(subagent(`Do ${mark}.`))(request)
  })
  return [...steps, () => child.then(() => 'Done.')]
}

/** Answers cards until the turn ends or dsh dies. A card for work at stake can't be remembered, and gets Deny. */
async function answerCards(session: Session, label: string): Promise<void> {
  for (let card = await session.next(); card; card = await session.next()) {
    await card.answer(card.options.includes(label) ? label : 'Deny')
  }
}

/** Kills dsh at the round's moment, or just after the turn if that ends first. True if the turn was cut short. */
async function killDuring(web: Web, turn: Promise<void>, moment: Round): Promise<boolean> {
  const { events, watch } = web.connection
  const enough = events.length + moment.killAfterEvents
  await Promise.race([watch.until(() => events.length >= enough), turn])
  await delay(moment.thenMilliseconds)
  await web.process.kill('SIGKILL')
  return turn.then(
    () => false,
    () => true,
  )
}

test.for(HOSTS.flatMap(host => sessions.map((rounds, index) => ({ host, rounds, number: index + 1 }))))(
  `dsh $host: session $number of seed ${SEED} survives ${KILLS_PER_SESSION} kills`,
  { timeout: 600_000 },
  async ({ host, rounds, number }, { annotate }) => {
    const { dsh, web, session } = await startSession({
      host,
      config: { askFor: 'changes', allow: ['bash(git restore unedited)'], hardLimit: 1000, resetOnUserMessage: false },
      preset: number % 2 === 0 ? 'ptc' : 'standard',
    })
    const tasks = Array.from({ length: TASKS }, (_, index) => new Program(dsh, `task-${index}`))
    const [trusted, forbidden] = [new Program(dsh, 'trusted'), new Program(dsh, 'forbidden')]
    await dsh.commit({ '.dsh/grants.yml': POLICY, edited: 'old\n', unedited: 'old\n' })
    dsh.put({ edited: 'new\n' })
    await session.command('/grants trust')
    await session.send('Get ready.', [make(tasks[0]!.call('first'))])
    await answerCards(session, 'Allow for this session')

    function callFor(what: Round['changes'][number]['what'], mark: string): Call {
      if (what === 'edited' || what === 'unedited') return bash(`git restore ${what}`)
      return (typeof what === 'number' ? tasks[what]! : { trusted, forbidden }[what]).call(mark)
    }
    // Every answer to a task is one to remember, so a task that has run is a grant that was acted on.
    const granted = () => tasks.filter(task => task.runs.length > 0)

    let cutShort = 0
    for (const [index, each] of rounds.entries()) {
      const needNoCard = [...[trusted, forbidden, ...granted()].map(({ command }) => command), 'git restore unedited']
      const calls = each.changes.map(({ what, bySubagent }, step) => {
        const mark = `round${index}step${step}`
        return { call: callFor(what, mark), bySubagent, mark }
      })
      const earlierCards = session.cards.length
      const turn = session.send(`Round ${index}.`, scriptOf(dsh, calls)).then(() => answerCards(session, each.answer))
      if (await killDuring(web, turn, each)) cutShort++
      const shown = session.cards.slice(earlierCards).map(card => card.text)
      expect(shown.filter(text => needNoCard.some(command => text.includes(command)))).toEqual([])

      await web.start()
      expect(await session.log()).not.toEqual([])
    }

    const allowed = [trusted, ...granted()]
    await session.run(
      'Use every grant.',
      allowed.map(program => make(program.call('last'))),
    )
    expect(granted().length).toBeGreaterThan(0)
    expect(allowed.filter(program => !program.runs.includes('last'))).toEqual([])
    expect([forbidden.runs, dsh.file('edited')]).toEqual([[], 'new\n'])

    const decisions = await dsh.decisions(session.id)
    const counted = decisions.filter(row => row.counted)
    const ran = allowed.flatMap(({ command, runs }) => runs.map(mark => `${command} ${mark}`))
    expect(counted.map(row => row.summary)).toEqual(expect.arrayContaining(ran))
    expect(await session.command('/grants')).toContain(`${counted.length}/1000`)
    const lookUps = decisions.filter(row => String(row.summary).startsWith('git restore')).length
    await annotate(
      `${cutShort} kills in mid-turn, ${ran.length} changes ran, ${granted().length} grants acted on, ${lookUps} look-ups`,
    )
  },
)
