import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { replayed } from '../audit/support.ts'
import { configs, histories, Run } from './history.ts'

const check = (numRuns, ...arbitrariesAndLaw) =>
  fc.assert(fc.asyncProperty(...arbitrariesAndLaw), { seed: 20_270_105, numRuns, endOnFailure: true })

test('under the config that a session really had, replay lists nothing and counts the same cards', () =>
  check(100, histories('reconfigure'), history =>
    Run.play(history, async ({ chat }) => {
      const cards = chat.entries('card').length
      const { skipped, ...result } = await replayed(chat, history.config)
      // A kill may lose the end of a subagent's own log, and with it the arguments of a call that never ran.
      const wasKilled = history.actions.some(({ kind }) => kind === 'crash')
      expect(skipped.filter(({ agent }) => !(agent && wasKilled))).toEqual([])
      expect(result).toEqual({
        calls: chat.entries('decision').length,
        differences: [],
        cards: { was: cards, would: cards },
        problems: [],
      })
    }),
  ))

test('under another config, replay foretells what the gate does with a user who allows each call once', () =>
  check(30, histories('reconfigure', 'parallel', 'revoke'), configs, async (history, config) => {
    const answers = { permission: 'Allow once', budget: 'more' }
    const actions = history.actions.map(action => ({ ...action, answers }))
    const firstVerdicts = chat =>
      chat.entries().flatMap((entry, at, all) => {
        const hadCard = all.slice(0, at).some(other => other.kind === 'card' && other.callId === entry.callId)
        return entry.kind === 'decision' ? [hadCard ? 'ask' : entry.verdict] : []
      })
    const foretold = await Run.play({ ...history, actions }, async ({ chat }) => {
      const { differences, cards } = await replayed(chat, config)
      const ids = chat.entries('decision').map(entry => entry.callId)
      const would = (was, at) => differences.find(({ callId }) => callId === ids[at])?.would ?? was
      return { verdicts: firstVerdicts(chat).map(would), cards: cards.would }
    })
    const real = ({ chat }) => ({ verdicts: firstVerdicts(chat), cards: chat.entries('card').length })
    expect(foretold).toEqual(await Run.play({ config, actions }, real))
  }))
