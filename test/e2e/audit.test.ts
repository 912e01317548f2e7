import { cpSync, mkdirSync, readdirSync, realpathSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { CHECKOUT } from '../driver/install.ts'
import { bash, call, createDsh, output, startSession, subagent } from '../driver/vitest.ts'

const runCode = (code: string) => call('run_code', { code, description: 'Run a program' })

test("dsh's own export is dumped and replayed, with a subagent's sub-calls, and no dsh package at hand", async () => {
  const { dsh, web, model, session } = await startSession({ preset: 'code' })
  model.on('Do the chore', [runCode(`await tools.bash({ command: 'touch chore', description: 'Touch' })`)])
  await session.run('Delegate', [runCode(`await tools.subagent(${JSON.stringify(subagent('Do the chore').args)})`)])
  expect(await session.command('/grants')).toContain(`${manifest.version} · profile web`)
  const zip = join(dsh.folder, 'export.zip')
  const response = await fetch(`${web.url}/api/session.export?sessionId=${session.id}&includeDescendants=true`)
  writeFileSync(zip, await response.bytes())
  await web.stop()

  const alone = join(dsh.folder, 'alone')
  cpSync(realpathSync(join(dsh.home, 'profiles/web/node_modules/dsh-grant-ledger')), alone, { recursive: true })
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(alone, 'node_modules', name)), { recursive: true })
    symlinkSync(join(CHECKOUT, 'node_modules', name), join(alone, 'node_modules', name), 'junction')
  }
  const cli = (...args: string[]) => output(dsh.exec(process.execPath, [join(alone, 'dist/cli.js'), ...args]).exited)
  expect(await cli('dump', zip)).toBe(await output(dsh.run('web', `--dump=${session.id}`)))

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
