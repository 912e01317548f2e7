// The fixtures are a dsh home as format 2 wrote it. Every release must open them: never write them anew.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { copyMovedHome } from '../driver/moved-home.ts'
import { bash, harness, tool, write } from '../integration/harness.ts'

const SAMPLE = { home: join(import.meta.dirname, '../fixtures/format-2'), workspace: '/home/user/site' }
const SESSION = '8adb6c03-56b9-46df-ae90-e34f962ef2be'

test('the session and the journal open whole, with their grants, denials, expiry, trust and count', async () => {
  // One grant has expired by then.
  vi.setSystemTime('2027-02-01')
  onTestFinished(() => void vi.useRealTimers())
  const { host, user } = await harness({ askFor: 'changes' }, { compression: 'zstd' })
  copyMovedHome(SAMPLE, host)
  mkdirSync(join(host.workspace, '.dsh'))
  writeFileSync(join(host.workspace, '.dsh/grants.yml'), 'allow: [bash(npm ci *)]\n')
  const chat = await host.resume(SESSION)
  expect([chat.entries().length, chat.entries('unreadable')]).toEqual([21, []])
  expect(chat.projections.budget).toMatchObject({ used: 1, changed: ['b.txt'] })

  user.onCard = card => card.answer('Deny')
  const expected = [
    [write('c.txt'), 'allow grant'],
    [tool('mcp__docs__search'), 'allow grant'],
    [bash('npm ci'), 'allow rule'],
    [bash('git push'), 'deny grant'],
    [bash('git tag a'), 'deny grant'],
    [bash('make assets'), 'deny user'],
    [tool('greet'), 'deny user'],
  ]
  await chat.say('go on', ...expected.map(([call]) => call))
  expect(chat.verdicts().slice(-expected.length)).toEqual(expected.map(([, verdict]) => verdict))
})
