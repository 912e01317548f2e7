import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { answerApprovals, bash, harness, write, writes } from '../integration/harness.ts'
import { cli, replayed, saved, stored } from './support.ts'

const changes = ({ differences }) => differences.map(({ summary, was, would }) => `${summary}: ${was} to ${would}`)

test('the CLI lists each call whose verdict would differ, and the cards', async () => {
  const { chat, host, user } = await harness({ ask: ['bash(npm install *)'] })
  user.will('Allow once')
  await chat.say('go', bash('ls'), bash('git push'), bash('npm install'), write('a.txt'), write('b.txt'))
  await stored(chat)
  const config = saved(host, 'new.yml', 'deny: [bash(git push *)]\nask: [write(*.txt)]')

  const { code, stdout, stderr } = await cli(host, 'check', '--session', chat.id.slice(0, 8), '--config', config)

  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(
    stdout
      .replace(/\d\d:\d\d:\d\d/g, '12:00:00')
      .split('\n')
      .slice(3),
  ).toEqual([
    'TIME      TURN  WAS    WOULD  CALL              WHY',
    '12:00:00  1     allow  deny   bash git push     it matches the deny rule bash(git push *)',
    '12:00:00  1     ask    allow  bash npm install  no rule matches, and askFor needs no grant for it',
    '12:00:00  1     allow  ask    write a.txt       it matches the ask rule write(*.txt)',
    '12:00:00  1     allow  ask    write b.txt       it matches the ask rule write(*.txt)',
    '',
    '4 of 5 calls would get another verdict.',
    'There would be 2 cards; the session had 1.',
    '',
  ])
})

test('a stop holds only if its card would still have come', async () => {
  const { chat, user } = await harness({ hardLimit: 2 })
  user.will('Stop')
  await chat.say('go', ...writes(3))
  expect(changes(await replayed(chat, { hardLimit: 2, askFor: 'nothing' }))).toEqual([])
  expect(changes(await replayed(chat, { hardLimit: 9 }))).toEqual([
    'file1.txt: ask to allow',
    'file2.txt: deny to allow',
  ])
})

test('calls that share an id keep their own arguments', async () => {
  const { chat } = await harness()
  const calls = ['ls', 'git push', 'pwd', 'git push -u'].map(command => ({ ...bash(command), id: 'same' }))
  await chat.say('go', calls.slice(0, 3), calls[3])
  const result = await replayed(chat, { deny: ['bash(git push *)'] })
  expect(changes(result)).toEqual(['git push: allow to deny', 'git push -u: allow to deny'])
})

test("another plugin's deny or ask stands, unless a rule would now deny the call", async () => {
  const { chat, host } = await harness()
  answerApprovals(host, 'allowed-once', 'rejected')
  host.ctx.on('tools/pre-execute', async ({ name }) => ({
    kind: name === 'write' ? 'deny' : 'ask',
    reason: 'Not mine.',
  }))
  await chat.say('go', write('a.txt'), bash('make'), bash('npm ci'))
  chat.session.append('approval/policy', { policy: 'never' })
  await chat.say('go', bash('ls'))
  expect(changes(await replayed(chat, {}))).toEqual([])
  expect(changes(await replayed(chat, { deny: ['bash(make *)'] }))).toEqual(['make: ask to deny'])
})

test('a workspace grant counts only while it held, and one that was used needs no journal', async () => {
  const config = { askFor: 'changes' }
  const { chat, host, user } = await harness(config)
  const other = await host.open()
  user.onCard = card => card.answer('Allow once')
  for (const line of ['/grants allow bash(make *) --workspace', '/grants revoke all', '/grants']) {
    await chat.say('go', bash('make'))
    await other.command(line)
  }
  expect(chat.verdicts()).toEqual(['allow user', 'allow grant', 'allow user'])
  expect(changes(await replayed(chat, config))).toEqual([])
  rmSync(join(host.home, 'grant-ledger'), { recursive: true })
  expect(changes(await replayed(chat, config))).toEqual([])
})

test("a subagent's arguments come from its log, in the store or an export; without it they are reported", async () => {
  const { chat, host } = await harness()
  await chat.say('go', { ...bash('ls'), id: 'same' })
  const child = await chat.subagent()
  await child.say('task', { ...bash('git push'), id: 'same' })
  const config = { deny: ['bash(git push *)'] }
  expect(changes(await replayed(chat, config))).toEqual(['git push: allow to deny'])

  const [root, own] = [await stored(chat), await stored(child)]
  const zip = zipSync({
    'session.jsonl': readFileSync(root),
    [`subagents/${child.id}/session.jsonl`]: readFileSync(own),
  })
  const args = ['check', '--config', saved(host, 'new.json', JSON.stringify(config)), '--session']
  rmSync(own)
  const fromExport = await cli(host, ...args, saved(host, 'export.zip', zip), '--json')
  expect(changes(JSON.parse(fromExport.stdout))).toEqual(['git push: allow to deny'])
  expect((await cli(host, ...args, chat.id)).stdout).toMatch(
    /git push +not replayed: its subagent's log is missing[^]*1 could not/,
  )
})

test.for(['code', 'ptc'])('the arguments of a sub-call come from tool/%s-dispatch-start', async name => {
  const { chat, host } = await harness()
  await chat.say('hello')
  const sub = { rootCallId: 'outer', parentCallId: 'outer', subCallId: 'outer:1', name: 'bash' }
  chat.session.append('tool/code-dispatch-start', { ...sub, arguments: { command: 'git push' } })
  await chat.call({ ...bash('git push'), id: sub.subCallId })
  await chat.call(bash('make'))
  const log = saved(host, 'log.jsonl', readFileSync(await stored(chat), 'utf8').replace('tool/code-', `tool/${name}-`))
  const config = saved(host, 'new.yml', 'deny: [bash]')
  const result = JSON.parse((await cli(host, 'check', '--session', log, '--config', config, '--json')).stdout)
  expect(changes(result)).toEqual(['git push: allow to deny'])
  expect(result.skipped).toMatchObject([{ summary: 'make', problem: "dsh's log lacks its arguments" }])
})
