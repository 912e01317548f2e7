import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { bash, call, HOSTS, read, startSession, write, type Dsh } from '../driver/vitest.ts'

function put({ workspace }: Dsh, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace, name)), { recursive: true })
    writeFileSync(join(workspace, name), text)
  }
}

const COMMIT = 'git init -q && git add -A && git -c user.name=Ada -c user.email=ada@example.com commit -qm first'

test.for(HOSTS)('dsh %s: an accident gets a card that names the work, and a search keeps secrets out', async host => {
  const { dsh, model, session } = await startSession({ host, config: { deny: ['read(private/**)'] } })
  put(dsh, { 'src/a.js': 'KEY = read()\n', 'private/plan.md': 'KEY hunter1\n' })
  execFileSync('bash', ['-c', `${COMMIT}; git archive -o a.tgz HEAD; git archive -o a.zip HEAD`], {
    cwd: dsh.workspace,
  })
  await session.run('Tidy up', [bash('git reset --hard'), write('try.js'), bash('rm try.js')])
  expect(dsh.file('try.js')).toBeUndefined()

  put(dsh, { 'src/a.js': 'KEY = mine()\n', '.env': 'KEY=hunter2\nNEXT=hunter3\n', 'secrets.yml': 'KEY: hunter4\n' })
  const long = `grep -rn KEY .; seq 100000`
  const searches = [undefined, '**/*'].map(include => call('grep', { pattern: 'KEY', include }))
  await session.run('Find the key', [bash('grep -rn -A1 KEY .'), ...searches, bash(long)])
  const [byShell, byTool, byGlob, cutShort] = model.results(session.id).slice(-4)
  for (const result of [byShell, byTool, byGlob]) expect(result).toContain('KEY = mine()')
  for (const result of [byShell, byTool, byGlob, cutShort]) expect(result).toMatch(/Withheld .*private\/plan\.md/)

  const stakes = [
    [bash('git reset --hard'), /Discards your uncommitted changes to 1 file.*src\/a\.js/],
    [bash('tar xf a.tgz'), /Discards your uncommitted changes to 1 file.*src\/a\.js/],
    [bash('unzip -o a.zip'), /Discards your uncommitted changes to 1 file.*src\/a\.js/],
    [read('.env'), /Brings a credential file into the conversation/],
    [bash('grep -rh KEY private/..'), /Searches a /],
  ] as const
  await session.send(
    'Start over',
    stakes.map(([each]) => each),
  )
  for (const [, words] of stakes) {
    const card = await session.card()
    expect(card.text).toMatch(words)
    await card.answer('Deny')
  }
  await session.finished()
  expect(dsh.file('src/a.js')).toBe('KEY = mine()\n')
  expect(JSON.stringify([model.requests, await session.log()])).not.toContain('hunter')
})

test('a search that runs in the background, or in the persistent shell, keeps secrets out too', async () => {
  const { dsh, web, model, session } = await startSession()
  put(dsh, { 'a.js': 'KEY = read()\n', '.env': 'KEY=hunter2\n' })
  await session.run('Start a search', [bash('grep -rn KEY .', { run_in_background: true })])
  const job = /job (\S+)/.exec(model.results(session.id).at(-1)!)![1]
  await session.run('Collect it', [call('job_output', { job_id: job, wait: true })])
  const minimal = await web.session({ preset: 'minimal' })
  await minimal.run('Search in the shell', [bash('grep --color=always -rn KEY .')])

  for (const { id } of [session, minimal]) expect(model.results(id).at(-1)).toMatch(/= read\(\).*Withheld .*\.env/s)
  expect(JSON.stringify(model.requests)).not.toContain('hunter')
})
