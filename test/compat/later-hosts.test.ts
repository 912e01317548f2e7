// No later dsh installs whole, so these give the real services of this one the differences read from later source.
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import * as GrantLedger from '../../src/index.ts'
import { notice } from '../../src/host/sessions.ts'
import { harness, tool, write, writes } from '../integration/harness.ts'

const stateIn = (registry, session, key) => registry.checkpoint(session)[key].val

describe('projections are read', () => {
  test.for([
    ['by stateOf, as from 0.1.1', registry => ({ stateOf: (session, key) => stateIn(registry, session, key) })],
    [
      'by the handle that register resolves to, as from 0.2.2',
      registry => ({
        stateOf: () => {
          throw new Error('deprecated')
        },
        register(definition) {
          Object.getPrototypeOf(registry).register.call(this, definition)
          return Promise.resolve({ stateOf: session => stateIn(registry, session, definition.key) })
        },
      }),
    ],
  ])('%s', async ([, additions]) => {
    const { host, chat, user } = await harness(false)
    const registry = host.ctx.sessionProjections
    Object.assign(registry, additions(registry), {
      onChanged: () => {
        throw new Error('not needed')
      },
    })
    await host.ctx.plugin(GrantLedger, { hardLimit: 2 })
    user.will('Stop')
    expect(await chat.say('go', writes(2))).toEqual(['ran', expect.stringContaining('the user stopped')])
  })
})

test('a notice names its source as the log format wants', () => {
  expect(notice({ header: { version: 3 } }, 'a', 'b').source).toEqual({
    kind: 'plugin',
    plugin: 'dsh-grant-ledger',
    form: 'notice',
    summary: 'a',
  })
  expect(notice({ header: { version: 4 } }, 'a', 'b').source).toEqual({
    kind: 'plugin:dsh-grant-ledger',
    form: 'notice',
    summary: 'a',
  })
})

test("format 4's scheduled run begins a turn", async () => {
  const { chat } = await harness()
  await chat.say('go', writes(3))
  await chat.prompt({ kind: 'schedule' }, 'time', write('a'))
  expect(chat.projections.budget).toMatchObject({ used: 1, automatic: true })
})

test("relative paths start in the agent's working directory", async () => {
  const { host, chat } = await harness({ deny: ['write(deploy/site.yml)'] })
  host.ctx.provide('workingDirectory', { get: () => `${host.workspace}/deploy` })
  expect(await chat.say('go', write('site.yml'))).toEqual([expect.stringContaining('deny rule')])
})

test('a listener for questions that nobody is behind ends in a denial, not a wait', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => stderr.mockRestore())
  const { host, chat } = await harness({}, { cards: false })
  host.ctx.on('user-questions/request', (_request, next) => next())
  expect(await chat.say('go', tool('mcp__docs__publish'))).toEqual([expect.stringContaining('nobody is there to ask')])
  expect(chat.entries()).toMatchObject([
    { kind: 'card', channel: 'card' },
    { kind: 'decision', channel: 'none' },
  ])
})

test('a host that lacks something we need fails the load, naming it', async () => {
  const { host } = await harness(false)
  host.ctx.tools.guard = undefined
  await expect(host.ctx.plugin(GrantLedger, {})).rejects.toThrow('this dsh lacks tools.guard')
})

test('a host that would run on without a failed plugin gets one that denies every call', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  vi.doMock('@deepseek-ai/dsh-session', async original => ({ ...(await original()), SESSION_FORMAT_VERSION: 4 }))
  vi.resetModules()
  onTestFinished(() => {
    stderr.mockRestore()
    vi.doUnmock('@deepseek-ai/dsh-session')
  })
  const { chat } = await harness({ hardlimit: 3 }, { plugin: await import('../../src/index.ts') })
  expect(await chat.say('go', write('a'))).toEqual([expect.stringContaining('did you mean "hardLimit"?')])
  expect(stderr.mock.calls.join()).toContain('denies every call')
})
