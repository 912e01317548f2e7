import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { localPlace } from '../../src/analysis/place.ts'
import { checkIn } from '../../src/audit/check.ts'
import { parseConfig, settingsOf } from '../../src/config.ts'
import { explain } from '../../src/explain.ts'
import { replayed } from '../audit/support.ts'
import { CALLS, configs, histories, Run } from './history.ts'

const check = (numRuns, ...arbitrariesAndLaw) =>
  fc.assert(fc.asyncProperty(...arbitrariesAndLaw), { seed: 20_270_104, numRuns, endOnFailure: true })

const ANSWERS = { permission: 'Allow once', budget: 'more' }

/** What the live gate does first with a call: a card, or its decision. */
async function live(run, call) {
  const before = run.chat.entries().length
  run.answerWith(ANSWERS)
  await run.work({ calls: [call] })
  const first = run.chat.entries()[before]
  return first.kind === 'card' ? 'ask' : first.verdict
}

async function previewed(chat, { name, args }) {
  const typed =
    args.sandbox_permissions || name.startsWith('mcp__') ? JSON.stringify(args) : (args.command ?? args.file_path)
  return /^\w+, (\w+):/.exec((await chat.command(`/grants check ${name}(${typed})`)).text)[1]
}

test('after any history, /grants check foretells the gate, and replay retells it', () =>
  check(
    25,
    histories('reconfigure', 'crash'),
    fc.shuffledSubarray(CALLS, { minLength: 5, maxLength: 5 }),
    (history, calls) =>
      Run.play(history, async run => {
        for (const call of calls) expect([call, await previewed(run.chat, call)]).toEqual([call, await live(run, call)])
        const cards = run.chat.entries('card').length
        expect(await replayed(run.chat, history.config)).toMatchObject({
          differences: [],
          cards: { was: cards, would: cards },
        })
      }),
  ))

test("explain and the CLI's check foretell a new session's first call, and agree on what it would remember", () =>
  check(8, configs, config =>
    Run.play({ config, actions: [] }, async run => {
      const { workspace } = run.host
      for (const call of CALLS) {
        run.chat = await run.host.open()
        const given = { tool: call.name, arguments: call.args }
        const explained = await explain({ ...given, cwd: workspace }, config)
        expect(await checkIn(localPlace(workspace), given, settingsOf(parseConfig(config)))).toMatchObject(explained)
        expect([call, explained.verdict]).toEqual([call, await live(run, call)])
      }
    }),
  ))
