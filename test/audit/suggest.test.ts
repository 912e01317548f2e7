import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { suggest } from '../../src/audit/suggest.ts'
import { parseConfig, settingsOf } from '../../src/config.ts'
import { en } from '../../src/messages/en/audit.ts'
import { journalFile } from '../../src/store/journal.ts'
import { bash, harness, tool, write } from '../integration/harness.ts'
import { decision, emptyHome } from './logs.ts'
import { cli, parseLines, stored } from './support.ts'

const CONFIG = { askFor: 'changes', hardLimit: 100, ask: ['bash(./deploy.sh *)'] }

const twice = (...commands) => commands.flatMap(command => [bash(command), bash(command)])

/** A user who allows every call once, save those that say "refused". */
async function approving() {
  const started = await harness(CONFIG)
  const answer = card => (/refused/.test(JSON.stringify(card.questions)) ? 'Deny' : 'Allow once')
  started.user.onCard = card => card.answer(answer(card))
  return started
}

async function suggested(chat, search = {}) {
  await stored(chat)
  const everything = { dshHome: chat.host.home, text: en.cli.log, warn: problem => expect.fail(problem) }
  const { rules } = await suggest({ ...everything, ...search }, settingsOf(parseConfig(CONFIG)), en)
  return Object.fromEntries(rules.map(({ rule, cards }) => [rule, cards]))
}

test('what it prints, pasted and trusted, saves the cards that it says, and is not suggested again', async () => {
  const { host, chat } = await approving()
  const calls = [...twice('git commit -m "a: #1"', 'git add . && git tag v1'), tool('mcp__docs__search'), write('a')]
  await chat.say('go', ...calls, bash('git notes add'))
  const other = await host.open()
  await other.say('go', tool('mcp__docs__search'), write('b'))
  await stored(other)
  expect(await suggested(chat)).toEqual({
    'bash(git commit *)': 2,
    'bash(git add *)': 2,
    'bash(git tag *)': 2,
    mcp__docs__search: 2,
    'write(./**)': 2,
  })

  const { stdout } = await cli(host, 'suggest')
  expect((await chat.command('/grants suggest')).text).toContain(stdout.trimEnd())
  expect(stdout).toContain('  - write(./**) # saves 2 cards in 2 sessions\n')
  mkdirSync(join(host.workspace, '.dsh'))
  writeFileSync(join(host.workspace, '.dsh/grants.yml'), stdout)
  const later = await host.open()
  await later.command('/grants trust')
  await later.say('go', ...calls)
  expect(later.verdicts()).toEqual(calls.map(() => 'allow rule'))
  expect(await suggested(later)).toEqual({})
})

test('it suggests no rule that covers a refused call or a risk, nor one that an ask rule would outrank', async () => {
  const { chat } = await approving()
  const refused = [bash('git tag refused'), bash('git commit -m a && ./refused.sh')]
  await chat.say('go', ...twice('git tag v1', 'git commit -m a', './deploy.sh'), ...refused)
  await chat.say('go', ...twice('npm publish', 'rm -rf dist'), tool('mcp__docs__publish'), tool('mcp__docs__publish'))
  expect(await suggested(chat)).toEqual({ 'bash(git commit *)': 2 })
})

test("a fork's inherited cards count once, a subagent's count, and older ones don't", async () => {
  const { chat } = await approving()
  await chat.say('go', bash('git tag v1'), bash('git commit -m a'))
  const [fork, child] = [await chat.fork(), await chat.subagent()]
  await fork.say('go', bash('ls'))
  await child.say('task', bash('git commit -m b'))
  expect(await suggested(chat)).toEqual({ 'bash(git commit *)': 2 })
  expect(await suggested(chat, { since: Date.now() + 1000 })).toEqual({})
})

test('grants lists uses across sessions, suggest the unused, and a revoke holds in a running dsh', async () => {
  const { host, chat, user } = await approving()
  for (const rule of ['bash(git tag *)', 'bash(git commit *)']) await chat.command(`/grants allow ${rule} --workspace`)
  await chat.say('go', bash('git tag a'))
  const fork = await chat.fork()
  await fork.say('go', bash('git tag b'))
  await stored(fork)

  const [used, unused] = parseLines((await cli(host, 'grants', '--json')).stdout)
  expect([used, unused]).toMatchObject([
    { rule: 'bash(git tag *)', workspace: host.workspace, uses: 2, lastUsed: expect.any(Number) },
    { rule: 'bash(git commit *)', uses: 0 },
  ])
  const { stdout } = await cli(host, 'suggest')
  expect([parse(stdout), stdout]).toEqual([null, expect.stringMatching(`grants revoke ${unused.id}\n$`)])

  expect(await cli(host, 'grants', 'revoke', used.id, 'nope')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('id nope'),
  })
  expect(parseLines((await cli(host, 'grants', 'revoke', used.id, '--json')).stdout)).toMatchObject([{ id: used.id }])
  user.onCard = card => card.answer('Deny')
  await chat.say('go', bash('git tag c'), bash('git commit -m a'))
  expect(chat.verdicts().slice(-2)).toEqual(['deny user', 'allow grant'])
})

test('the workspace of a journal of 0.1.0 is found from the sessions', async () => {
  const host = emptyHome()
  const grant = { id: 'abcd1234', pattern: 'bash(make *)', scope: 'workspace', time: 0 }
  for (const [folder, id] of [
    ['/home/user/site', grant.id],
    ['/home/user/gone', 'ffff0000'],
  ]) {
    const file = journalFile(host.home, folder)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, `${JSON.stringify({ v: 1, kind: 'grant', ...grant, id })}\n`)
  }
  host.store({ id: 'old', cwd: '/home/user/site' }, [decision('a', { by: 'grant', grants: [grant] })])
  const { stdout } = await cli(host, 'grants')
  expect(stdout).toMatch(
    /no session names.*\nID.*\nffff0000 .* 0 +never .*\n\n\/home\/user\/site\nID.*\nabcd1234 .* 1 .*bash\(make \*\)\n$/,
  )
  expect(parseLines((await cli(host, 'grants', '--json', '--workspace', '/home/user')).stdout)).toMatchObject([
    { id: grant.id },
  ])
})
