import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createDsh, HOSTS, Program, startSession } from '../driver/vitest.ts'

const VERSION = /can't work on dsh \d+\.\d+\.\d+/

/** Adds a one-file plugin to the profiles, and makes the gate start after it. */
function startAfter(dsh, source) {
  const file = join(dsh.folder, 'first.mjs')
  writeFileSync(file, source)
  dsh.configure({ patch: [{ insert: [{ id: 'first', name: file }] }, { id: 'grant-ledger', inject: ['first'] }] })
}

test.for(HOSTS)('dsh %s with its projections changed starts and chats, and says why calls are denied', async host => {
  const dsh = await createDsh({ host })
  startAfter(
    dsh,
    `export const inject = ['sessionProjections']
    export function apply(ctx) {
      const registry = Object.getPrototypeOf(ctx.sessionProjections)
      const { register } = registry
      registry.register = function (definition) {
        return register.call(this, definition.key.startsWith('grant') ? { ...definition, apply: state => state } : definition)
      }
      ctx.provide('first', true)
    }`,
  )
  const web = await dsh.web()
  const session = await web.session()
  const deploy = new Program(dsh, 'deploy')

  await session.run('Deploy', [deploy.call(), 'I could not.'])

  expect(deploy.runs).toEqual([])
  const answer = await session.command('/grants').catch(error => error.message)
  for (const told of [dsh.model.results().at(-1), answer, web.process.stderr]) {
    expect(told).toMatch(VERSION)
    expect(told).toContain("its state can't be read from the session log")
    expect(told).toContain('dsh plugin --profile web remove dsh-grant-ledger')
  }
})

test('a dsh with no projection service does not run with no gate', async () => {
  const dsh = await createDsh({ host: '0.1', patch: [{ id: 'session-projection', disabled: true }] })
  const deploy = new Program(dsh, 'deploy')
  const { stderr } = await dsh.headless('Deploy', [deploy.call()])
  expect(stderr).toMatch(VERSION)
  expect(stderr).toContain('dsh has no service sessionProjections')
  expect(deploy.runs).toEqual([])
})

test("dsh's own check of versions lets any later dsh load the plugin", async () => {
  const dsh = await createDsh()
  const manifest = join(dsh.home, 'profiles/headless/node_modules/dsh-grant-ledger/package.json')
  const file = join(dsh.home, 'profiles/headless/check.mjs')
  writeFileSync(
    file,
    `import { readFileSync } from 'node:fs'
    import { evaluatePluginCompatibility } from '@deepseek-ai/dsh-app-boot'
    const manifest = JSON.parse(readFileSync(${JSON.stringify(manifest)}, 'utf8'))
    const versions = ['0.0.9', '0.2.9', '0.3.0-alpha.1', '1.0.0']
    export const apply = () => console.error('skipped on', versions.filter(each => evaluatePluginCompatibility(manifest, {}, each)).join())`,
  )
  dsh.configure({ patch: [{ insert: [{ id: 'check', name: file }] }] })
  expect((await dsh.headless('Hello', [])).stderr).toContain('skipped on 0.0.9\n')
})

test('the Plugins page has one switch for the plugin, and neither position harms dsh or the dump', async () => {
  // What switching the dump on in an earlier release left in the file.
  const patch = [{ id: 'grant-ledger-dump', disabled: false }]
  const { dsh, web, session } = await startSession({ config: { deny: ['bash(./deploy.sh *)'] }, patch })
  const deploy = new Program(dsh, 'deploy')
  const manage = (method, args = {}) => web.connection.request(`pluginManager/${method}`, { args })

  const { rows } = (await manage('listBundles')).find(({ name }) => name === 'dsh-grant-ledger')
  expect(rows.map(({ rowId }) => rowId)).toEqual(['grant-ledger'])
  const ours = (await manage('listPlugins')).filter(({ moduleName }) => moduleName.startsWith('dsh-grant-ledger'))
  expect(ours.flatMap(({ patchId }) => patchId ?? [])).toEqual(['grant-ledger'])

  await session.run('Deploy', [deploy.call()])
  await manage('setPluginEnabled', { id: rows[0].entryId, enabled: false })
  await session.run('Deploy with no gate', [deploy.call()])
  expect(await dsh.run('web', '--dump')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('deploy.sh'),
    stderr: expect.not.stringContaining('denies every call'),
  })
  await manage('setPluginEnabled', { id: rows[0].entryId, enabled: true })
  await manage('setBundleEnabled', { name: 'dsh-grant-ledger', enabled: false })
  await manage('setBundleEnabled', { name: 'dsh-grant-ledger', enabled: true })
  await session.run('Deploy with the gate back', [deploy.call()])

  expect(deploy.runs).toHaveLength(1)
  expect(dsh.model.results().at(-1)).toContain('bash(./deploy.sh *)')
})
