// The fixtures are a dsh home as format 1 wrote it. Every release must open them: never write them anew.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash, escalated, harness, tool } from '../integration/harness.ts'

const HOME = join(import.meta.dirname, '../fixtures/format-1')
const SESSION = 'a0644d80-fb27-49a1-b5b5-f40023976e1a'

async function resumeFixture(config) {
  const { host, user } = await harness(config, { compression: 'zstd' })
  cpSync(HOME, host.home, { recursive: true })
  return { host, user, chat: await host.resume(SESSION) }
}

test('the session and the journal open whole, and their grants and budget hold', async () => {
  const { chat, user } = await resumeFixture({ askFor: 'changes', ask: ['bash(npm publish *)'] })
  expect([chat.entries().length, chat.entries('unreadable')]).toEqual([31, []])
  expect(chat.projections.budget).toMatchObject({ used: 3, stopped: true })

  user.onCard = card => card.answer('Deny')
  const held = [bash('npm test'), bash('npm publish'), escalated('npm ci'), tool('mcp__docs__publish')]
  const revoked = [bash('make'), tool('mcp__docs__search')]
  await chat.say('go on', held, revoked)
  expect(chat.verdicts().slice(-6)).toEqual([...held.map(() => 'allow grant'), ...revoked.map(() => 'deny user')])
})
