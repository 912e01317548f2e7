import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { CHECKOUT } from '../driver/hosts.ts'
import { built } from '../driver/install.ts'
import { bash, createDsh, HOSTS, output, runCode, startSession, subagent, subCall } from '../driver/vitest.ts'

const parseLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map(line => JSON.parse(line))

test("dsh's own export is dumped and replayed, with a subagent's sub-calls, and no dsh package at hand", async () => {
  const { dsh, web, model, session } = await startSession({ preset: 'ptc' })
  model.on('Do the chore', [runCode(subCall(bash('touch chore')))])
  await session.run('Delegate', [runCode(subCall(subagent('Do the chore')))])
  await expect.poll(() => dsh.file('chore'), { timeout: 60_000 }).toBe('')
  expect(await session.command('/grants')).toContain(`${manifest.version} · profile web`)
  const zip = join(dsh.folder, 'export.zip')
  const address = `${web.url}/api/session.export?sessionId=${session.id}&includeDescendants=true`
  writeFileSync(zip, await (await fetch(address, { headers: web.connection.headers })).bytes())
  await web.stop()

  const alone = join(dsh.folder, 'alone')
  cpSync(await built(), alone, { recursive: true })
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(alone, 'node_modules', name)), { recursive: true })
    symlinkSync(join(CHECKOUT, 'node_modules', name), join(alone, 'node_modules', name), 'junction')
  }
  const cli = (...args: string[]) => output(dsh.exec(process.execPath, [join(alone, 'dist/cli.js'), ...args]).exited)
  expect(await cli('dump', zip, '--fail-on', 'deny')).toBe(await output(dsh.run('web', `--dump=${session.id}`)))

  const config = join(dsh.folder, 'strict.yml')
  writeFileSync(config, 'deny: [bash(touch *)]')
  for (const source of [zip, session.id]) {
    expect(JSON.parse(await cli('check', '--session', source, '--config', config, '--json'))).toMatchObject({
      differences: [{ summary: 'touch chore', agent: expect.any(String), was: 'allow', would: 'deny' }],
      skipped: [],
    })
  }
})

test('in either profile --dump runs no task and writes nothing, in a home that has never run the web app', async () => {
  const dsh = await createDsh()
  await output(dsh.headless('List the files', [bash('ls')]))
  const stamps = () =>
    readdirSync(dsh.home, { recursive: true, encoding: 'utf8' })
      .filter(path => !path.startsWith('profiles'))
      .map(path => `${path} ${statSync(join(dsh.home, path)).mtimeMs}`)
  const [before, requests] = [stamps(), dsh.model.requests.length]

  for (const profile of ['headless', 'web']) {
    const { code, stdout, stderr } = await dsh.run('--profile', profile, '--dump')
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
    expect(stdout).toMatch(/allow +read +bash ls\n/)
  }
  expect([stamps(), dsh.model.requests.length]).toEqual([before, requests])
})

test.for(HOSTS)("a fork's inherited calls are counted once across sessions, on dsh %s", async host => {
  const { dsh, web, session } = await startSession({ host, config: { deny: ['bash(git push *)'] } })
  await session.run('Push', [bash('git push')])
  const fork = await session.fork()
  await fork.run('Look', [bash('ls')])
  const second = await fork.fork()
  await second.run('Look again', [bash('pwd')])
  await web.stop()

  const rows = parseLines(await output(dsh.cli('dump', '--all', '--tool', 'bash', '--json')))
  expect(Object.fromEntries(rows.map(row => [row.session, row.summary]))).toEqual({
    [session.id]: 'git push',
    [fork.id]: 'ls',
    [second.id]: 'pwd',
  })
  expect(parseLines(await output(dsh.cli('sessions', '--json', '--since', '1h')))).toMatchObject(
    [1, 0, 0].map(denials => ({ workspace: dsh.workspace, calls: 1, denials, gate: true })),
  )
})

test("the docs' CI recipe keeps the audit, and fails on a denial or a missing gate", async () => {
  const page = readFileSync(join(CHECKOUT, 'docs/audit.md'), 'utf8')
  const [, recipe] = /^## In CI$[^]*?^```sh\n([^]*?)^```/m.exec(page)!
  const task = /headless "(.*)"/.exec(recipe!)![1]!
  const dsh = await createDsh({ profiles: ['headless'], config: { deny: ['bash(git push *)'] } })
  const job = async (...script) => {
    rmSync(join(dsh.home, 'sessions'), { recursive: true, force: true })
    dsh.model.on(task, script)
    const { code, stderr } = await dsh.exec('sh', ['-c', recipe!]).exited
    return { code, stderr, audit: parseLines(dsh.file('audit.jsonl')!) }
  }

  expect(await job(bash('touch fixed'))).toMatchObject({ code: 0, audit: [{ files: ['fixed'], ran: true }] })
  expect(await job(bash('git push'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('1 call denied'),
    audit: [{ summary: 'git push', ran: false }],
  })
  dsh.configure({ patch: [{ id: 'grant-ledger', disabled: true }] })
  expect(await job(bash('ls'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('never saw 1 call'),
    audit: [],
  })
})
