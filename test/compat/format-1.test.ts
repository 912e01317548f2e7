// The fixtures are a dsh home as format 1 wrote it. Every release must open them: never write them anew.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { createSessionFormatCatalog } from '@deepseek-ai/dsh-session-format'
import * as v1 from '@deepseek-ai/dsh-session-format-v0-to-v1'
import { expect, test } from 'vitest'
import { findSession } from '../../src/commands/cli/find-session.ts'
import { entriesIn } from '../integration/conversation.ts'
import { bash, escalated, harness, tool, write } from '../integration/harness.ts'

const HOME = join(import.meta.dirname, '../fixtures/format-1')
const SESSION = 'a0644d80-fb27-49a1-b5b5-f40023976e1a'

async function rowsOf(file) {
  const { log } = await findSession(file)
  return [log.header, ...(await Array.fromAsync(log.read(problem => expect.fail(problem)))).flat()]
}

/** dsh's own migration from log format 0 to 1. */
function migrate([header, ...rows]) {
  const restore = log => v1.restoreReleasedV1Artifact(log, new Set(v1.RELEASED_V0_EVENT_TYPES))
  const migration = createSessionFormatCatalog({
    currentVersion: 1,
    codecs: [v1.releasedV0SessionFormatCodec, v1.releasedV1SessionFormatCodec],
    migrations: [v1.sessionFormatV0ToV1],
    restoreCurrentHeader: current => current,
    restoreCurrent: restore,
    restoreTransformedCurrent: restore,
    currentEncoder: { encodeHeader: current => current, encodeEvent: event => event },
  }).createRestore(header, { recovery: 'strict', validation: 'current' })
  for (const row of rows) migration.decodeRow(row)
  return migration.finish()
}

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

test("the session, with this release's entries and notices added, passes dsh's migration whole", async () => {
  const { chat, host } = await resumeFixture({})
  await chat.say('go on', write('a'), bash('ls'))
  await chat.command('/grants allow write')
  await host.ctx.sessions.flush(chat.session)
  const rows = await rowsOf(host.ctx.sessionPersistence.locate(chat.session.header).path)

  const migrated = migrate(rows)
  expect(migrated.header.version).toBe(1)
  expect(entriesIn(migrated.events)).toEqual(chat.entries())

  rows.find(row => row.type === 'hook/result').data.extra = true
  expect(() => migrate(rows)).toThrow('extra')
})
