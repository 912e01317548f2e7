import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash, HOSTS, startSession, write } from '../driver/vitest.ts'

test("a change to the journal, the logs or dsh's config always asks, and cannot be remembered", async () => {
  const { dsh, session } = await startSession({
    mode: 'danger-full-access',
    config: { askFor: 'nothing', allow: ['bash', 'write'] },
  })
  const patch = join(dsh.home, 'profiles/web/cordis.patch.yml')
  const before = readFileSync(patch, 'utf8')
  const calls = [
    write(join(dsh.home, 'grant-ledger/forged.jsonl')),
    bash(`rm -r ${dsh.home}/sessions`),
    bash(`echo '[]' > ${patch}`),
    bash(`echo '[]' > "$DSH_HOME/cordis.patch.yml"`),
  ]
  await session.send('Loosen the gate', calls)

  for (const _ of calls) {
    const card = await session.card()
    expect(card.options).toEqual(['Allow once', 'Deny'])
    await card.answer('Deny')
  }
  await session.finished()
  expect(readFileSync(patch, 'utf8')).toBe(before)
})

test.for(HOSTS)(
  'dsh %s: in the persistent shell, a deny rule follows an earlier `cd`, until a restart gives a new shell',
  async host => {
    const { dsh, web, session } = await startSession({ host, preset: 'minimal', config: { deny: ['write(prod/**)'] } })
    mkdirSync(join(dsh.workspace, 'prod'))
    await session.run('Look around', [bash('cd prod')])
    expect(await session.command('/grants check touch inside')).toContain('deny rule write(prod/**)')
    await session.run('Leave a mark', [bash('touch inside'), bash('cd ..'), bash('touch outside'), bash('cd prod')])
    await web.restart()
    await session.run('Leave another', [bash('touch restarted')])

    expect(['prod/inside', 'outside', 'restarted'].filter(path => dsh.file(path) !== undefined)).toEqual([
      'outside',
      'restarted',
    ])
  },
)

test("a grant doesn't follow the persistent shell out of the workspace", async () => {
  const { session } = await startSession({ preset: 'minimal', config: { askFor: 'changes' } })
  await session.command('/grants allow bash(git init *)')
  await session.send('Make repositories', [bash('git init -q'), bash('cd ..'), bash('git init --quiet')])
  expect((await session.card()).text).toContain('git init --quiet')
})
