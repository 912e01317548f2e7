import { expect, test } from 'vitest'
import { renderRows } from '../../src/audit/render.ts'
import { RowReader } from '../../src/audit/rows.ts'
import { en } from '../../src/messages/en/audit.ts'
import { blocked, called, card, decision, denied, entry, event, turn } from './logs.ts'

const GRANT = { id: 'g1', pattern: 'bash(make *)', scope: 'session', time: 0 }
const BY_GRANT = { by: 'grant', grants: [GRANT] }

const asked = callId => event('approval/asked', { id: `about ${callId}`, toolName: 'bash', callId })
const decided = (callId, outcome) => event('approval/decided', { id: `about ${callId}`, outcome })

/** Takes the final rows after every event, as a dump does, and copies them so that no later change shows. */
function read(...events) {
  const reader = new RowReader({ id: 'one' })
  const rows = []
  for (const each of [turn(1), events].flat(Infinity)) {
    reader.read({ time: 0, ...each })
    rows.push(...structuredClone(reader.takeFinal()))
  }
  const streamed = rows.length
  reader.finish()
  rows.push(...reader.rows)
  return { reader, rows, streamed, calls: rows.filter(row => row.kind === 'decision') }
}

test.for(['approval', 'other', 'flush', 'cancelled'])('a call blocked by %s did not run, and used nothing', cause => {
  const { calls, reader } = read(decision('a', BY_GRANT), decision('b', BY_GRANT), blocked('a', cause))
  expect(calls).toMatchObject([
    { ran: false, counted: false, cause },
    { ran: true, counted: true },
  ])
  expect(reader.uses.get('g1')).toBe(1)
})

test("a block finds its own agent's call, and the latest with that id", () => {
  const steps = [decision('a'), turn(2), decision('a', { agent: 'child' }), decision('a'), blocked('a', 'other')]
  expect(read(steps).calls.map(row => row.ran)).toEqual([true, true, false])
  expect(read(steps, turn(3), blocked('a', 'flush', { agent: 'child' })).calls.map(row => row.ran)).toEqual([
    true,
    false,
    false,
  ])
})

test.for([
  ['allowed-once', { ran: true, asked: true, counted: true }],
  ['rejected', { ran: false, asked: true, counted: false, outcome: 'rejected' }],
  ['unavailable', { ran: false, asked: false, outcome: 'unavailable' }],
  [undefined, { ran: false, asked: true, counted: false, outcome: 'unanswered' }],
])("with no blocked entry, dsh's approval that ends in %s tells what ran", ([outcome, expected]) => {
  expect(read(decision('a'), asked('a'), outcome ? decided('a', outcome) : []).calls).toMatchObject([expected])
})

test('an approval and a blocked entry for one call take its use back once', () => {
  const { reader } = read(decision('a', BY_GRANT), asked('a'), decided('a', 'rejected'), blocked('a', 'approval'))
  expect(reader.uses.get('g1')).toBe(0)
})

test('an approval that a grant answers asks nobody, and one before a decision stops no earlier call', () => {
  const escalated = { by: 'grant', grants: [{ ...GRANT, escalation: 'danger-full-access' }] }
  const again = [turn(2), asked('a'), decided('a', 'rejected'), denied('a', { verdict: 'ask', outcome: 'rejected' })]
  expect(read(decision('a', escalated), asked('a'), decided('a', 'allowed-once'), again).calls).toMatchObject([
    { ran: true, asked: false },
    { ran: false, asked: true },
  ])
})

test('a call was asked about if it had a card, however that ended', () => {
  const endings = ['timeout', 'abandoned', 'nobody'].map(cause => [
    card(cause),
    denied(cause, { by: 'unattended', cause }),
  ])
  const queued = denied('queued', { by: 'user', cause: 'cancelled' })
  const { calls } = read(endings, queued, card('killed'), event('session/end-seed'), decision('killed'))
  expect(calls.map(({ cause, asked: wasAsked }) => [cause, wasAsked])).toEqual([
    ['timeout', true],
    ['abandoned', true],
    ['nobody', false],
    ['cancelled', false],
    ['unanswered', true],
    [undefined, false],
  ])
})

test("rows are held back to the end of their step, and a subagent's hold back no more than a few thousand", () => {
  expect(read(decision('a'), turn(2), denied('b'), decision('c')).streamed).toBe(2)
  const later = Array.from({ length: 3000 }, (_, at) => denied(`call ${at}`))
  expect(read(decision('a', { agent: 'child' }), later).streamed).toBe(3001)
})

test('rows and the table carry the stakes, the source and the terms of a grant', () => {
  const risk = { kind: 'work', what: 'discards', items: ['src/a.js'], part: 0 }
  const facts = { files: ['src/a.js'], source: '/repo/.dsh/grants.yml', reason: 'No', label: 'Tidy', agent: 'child' }
  const { rows } = read(
    denied('a', { ...facts, risks: [risk], rule: 'bash(git reset *)' }),
    entry({ kind: 'grant', ...GRANT, deny: true, expires: new Date(2030, 0, 2, 3).getTime() }),
    entry({ kind: 'trust', file: '/repo/.dsh/grants.yml', digest: 'abc', time: 0 }),
  )
  expect(rows[0]).toMatchObject({ ...facts, session: 'one', risk: 'work', stakes: [{ items: ['src/a.js'] }] })
  expect(renderRows(rows, en).slice(1)).toEqual([
    expect.stringMatching(/deny +rule +↳ \[Tidy\] bash a +bash\(git reset \*\) grants.yml \(work: src\/a.js\)$/),
    expect.stringMatching(/g1 session denial until 2030-01-02 03:00:00$/),
    expect.stringMatching(/trust +user +\/repo\/.dsh\/grants.yml$/),
  ])
})

test('a call is unseen if it ended with no entry, unless it was cancelled or cut short before the gate', () => {
  const unseen = (...events) => read(events).reader.unseen.all().length
  const [seen, running] = [called('a', [decision('a')]), called('b')[0]]
  expect(unseen(seen, called('a'))).toBe(1)
  expect(unseen(called('a', [decision('a', { agent: 'child' })]))).toBe(1)
  expect(unseen(seen, called('c', [], { code: 'ABORTED_BEFORE_DISPATCH' }), running)).toBe(0)
  expect(unseen(running)).toBe(1)
})
