import { describe, expect, test } from 'vitest'
import { analysisOf, bash, callOf, cases, COMMANDS, offered, outcome } from './support.ts'

interface GrantCase {
  type: 'remember' | 'deny'
  approved: string
  deny: string
  later: string
  expect: string
}

const GRANTS = ['grants.jsonl', 'more-grants.jsonl'].flatMap(cases<GrantCase>)

describe('read or change', () => {
  test.each(COMMANDS)('$shell $effect: $command', async each => {
    expect((await analysisOf(callOf(each))).effect).toBe(each.effect)
  })
})

describe('a remembered command', () => {
  test.each(GRANTS.filter(each => each.type === 'remember'))('$approved, then $later: $expect', async each => {
    const grants = await offered(bash(each.approved))
    expect(await outcome(bash(each.later), { grants })).toBe(each.expect === 'covered' ? 'allow' : 'default')
  })
})

describe('a deny rule', () => {
  test.each(GRANTS.filter(each => each.type === 'deny'))('$deny on $later: $expect', async each => {
    const setup = { deny: [each.deny], askFor: 'nothing' as const }
    expect(await outcome(bash(each.later), setup)).toBe(each.expect === 'denied' ? 'deny' : 'allow')
  })
})
