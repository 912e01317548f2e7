// No dsh after 0.2.1 installs, so these give real services the differences read from later source, or break them.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import * as GrantLedger from '../../src/index.ts'
import { harness, write, writes } from '../integration/harness.ts'

function gone() {
  throw new Error('this is gone')
}

function muteStderr() {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => stderr.mockRestore())
  return stderr
}

test('projections are read by the handle that register resolves to, as from 0.2.3', async () => {
  const { host, chat, user } = await harness(false)
  const registry = host.ctx.sessionProjections
  Object.assign(registry, {
    stateOf: gone,
    onChanged: gone,
    register(definition) {
      Object.getPrototypeOf(registry).register.call(this, definition)
      return Promise.resolve({ stateOf: session => registry.checkpoint(session)[definition.key].val })
    },
  })
  await host.ctx.plugin(GrantLedger, { hardLimit: 2 })
  user.will('Stop')
  expect(await chat.say('go', writes(2))).toEqual(['ran', expect.stringMatching(/stopped/)])
})

test.for([
  ["a tool guard's denial is ignored", ({ tools }) => (tools.guard = () => () => {})],
  ["a tool guard's denial is ignored (TypeError", ({ tools }) => (tools.guard = undefined)],
  ["the session log can't hold its entries", ({ sessions }) => (sessions.prepare = gone)],
  ["its state can't be read", ({ sessionProjections }) => (sessionProjections.stateOf = gone)],
])('where %s, the turn goes on and its calls are denied', async ([problem, damage]) => {
  const stderr = muteStderr()
  const { host, chat } = await harness(false)
  damage(host.ctx)
  await host.ctx.plugin(GrantLedger, {})

  const [result] = await chat.say('go', write('a'))
  expect(result).toContain(`dsh-grant-ledger can't work on dsh 0.1.0-rc.8, so it denies every call: ${problem}`)
  expect(result).toContain('Upgrade the plugin')
  expect(stderr).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(problem))
  expect(host.ran).toEqual([])
})

test('where a denial from the listener is ignored, the guard denies', async () => {
  muteStderr()
  const { host, chat } = await harness(false)
  host.ctx.on('internal/listener', name => name === 'tools/pre-execute' && (() => {}))
  await host.ctx.plugin(GrantLedger, {})
  expect(await chat.say('go', write('a'))).toEqual([expect.stringContaining('a denied call is not stopped')])
})

test("another plugin's guard that denies every call does not fail the probe", async () => {
  const { host, chat } = await harness(false)
  const lift = host.ctx.tools.guard(() => 'not now')
  await host.ctx.plugin(GrantLedger, {})
  lift()
  expect(await chat.say('go', write('a'))).toEqual(['ran'])
})

test('the probe leaves no session and no projection behind', async () => {
  const { host, chat } = await harness()
  expect(host.ctx.sessions.list()).toEqual([chat.session])
  expect(await host.ctx.sessionPersistence.list()).toEqual([])
  expect(Object.keys(host.ctx.sessionProjections.checkpoint(chat.session))).not.toContain('grantLedgerProbe')
})

test('no source file reads ctx.root, which later hosts lack, or imports dsh statically', () => {
  const source = join(import.meta.dirname, '../../src')
  const risky = /\b(?:ctx|scope)\.root\b|^import (?!type )[^']*'@deepseek-ai\//m
  const files = globSync('**/*.ts', { cwd: source })
  expect(files).toContain('index.ts')
  expect(files.filter(file => risky.test(readFileSync(join(source, file), 'utf8')))).toEqual([])
})
