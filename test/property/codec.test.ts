import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { CARRIER_EVENT, entryOf, toCarrier } from '../../src/host/carrier.ts'
import { decode, encode } from '../../src/ledger/codec.ts'
import { budgetProjection, grantsProjection } from '../../src/projection/index.ts'

const options = { seed: 20_270_102, numRuns: 1000 }
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('__proto__', 'a\nb'))
const scope = fc.constantFrom('session', 'workspace')
const record = fields => fc.record(fields, { noNullPrototype: true })

const entries = fc.oneof(
  record({ kind: fc.constantFrom('grant', 'revoke'), id: text, pattern: text, scope, time: fc.nat() }),
  record({
    kind: fc.constant('budget'),
    action: fc.constant('extended'),
    cause: fc.constant('card'),
    more: fc.integer({ min: 1 }),
  }),
  record({
    kind: fc.constant('decision'),
    callId: text,
    tool: text,
    summary: text,
    policy: fc.constant('ask'),
    channel: fc.constant('card'),
    verdict: fc.constantFrom('allow', 'deny', 'ask'),
    by: fc.constant('rule'),
    counted: fc.boolean(),
  }),
)

test('an entry comes back as it was written, from one line', async () => {
  await fc.assert(
    fc.property(entries, entry => {
      expect(entryOf({ type: CARRIER_EVENT, data: toCarrier(entry, 1) })).toEqual(entry)
      expect(encode(entry)).not.toContain('\n')
    }),
    options,
  )
})

const damaged = fc.tuple(entries, fc.nat(), fc.jsonValue()).map(([entry, index, value]) => {
  const keys = Object.keys(entry)
  return encode({ ...entry, [keys[index % keys.length]]: value })
})

test('whatever is read folds into a valid state, and nothing throws', async () => {
  await fc.assert(
    fc.property(fc.array(fc.oneof(text, fc.json(), damaged, entries.map(encode))), lines => {
      for (const { initial, evolve, schema } of [grantsProjection, budgetProjection]) {
        const state = lines.reduce((current, line) => evolve(current, decode(line)), initial)
        expect(schema.parse(JSON.parse(JSON.stringify(state)))).toEqual(state)
      }
    }),
    options,
  )
})
