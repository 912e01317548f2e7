import { globSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { called, card, DAY, decision, denied, emptyHome, event, turn } from './logs.ts'
import { CLI, cli, execute, parseLines, saved } from './support.ts'

const RISKS = [{ kind: 'remote', what: 'drops', items: [], part: 0 }]

/** A month-old session that went on today, its fork, one elsewhere with no gate, and a file that is no log. */
function team() {
  const host = emptyHome()
  const now = Date.now()
  const first = [turn(1), card('old'), denied('old')].flat()
  const today = [turn(2), decision('new', { risks: RISKS })].flat().map(each => ({ ...each, time: now - 9000 }))
  host.store({ id: 'main', createdAt: now - 30 * DAY }, [first, today])
  host.store({ id: 'fork', parentSession: 'main', seedLength: first.length, createdAt: now - 20 * DAY }, [
    first,
    decision('forked'),
  ])
  host.store({ id: 'bare', cwd: `${host.workspace}-2`, createdAt: now - 10 * DAY }, [turn(1), called('a'), called('b')])
  host.store({ id: 'broken' }, [], 'nonsense')
  return host
}

async function dumped(host, ...args) {
  const { code, stdout, stderr } = await cli(host, 'dump', '--json', ...args)
  return {
    code,
    stderr,
    calls: parseLines(stdout)
      .map(row => `${row.session} ${row.callId}`)
      .toSorted(),
  }
}

test('sessions counts each call once, says where the gate was not, and warns of a damaged log', async () => {
  const host = team()
  const { code, stdout, stderr } = await cli(host, 'sessions', '--json')
  expect(parseLines(stdout)).toMatchObject([
    { session: 'fork', parent: 'main', calls: 1, cards: 0, denials: 0, gate: true },
    { session: 'bare', workspace: `${host.workspace}-2`, calls: 2, unseen: 2, gate: false },
    { session: 'main', workspace: host.workspace, calls: 2, cards: 1, denials: 1, gate: true },
  ])
  expect({ code, stderr }).toEqual({
    code: 0,
    stderr: expect.stringMatching(/^warning: .*broken.*no session header\n$/),
  })
  expect((await cli(host, 'sessions', '--since', '2w')).stdout).toMatch(
    /^SESSION.*\nbare .* 2 +0 +0 +no gate .*\nmain .*\n$/,
  )
})

test.for([
  [['--all'], ['fork forked', 'main new', 'main old']],
  [['--all', '--since', '7d'], ['main new']],
  [
    ['--all', '--turn', '1'],
    ['fork forked', 'main old'],
  ],
  [['--all', '--risk'], ['main new']],
  [['--all', '--risk', 'work'], []],
  [['fork'], ['fork forked', 'fork old']],
])('dump %j', async ([args, calls]) => {
  expect(await dumped(team(), ...args)).toMatchObject({ code: 0, calls })
})

test("--workspace takes a repository's other folders, and no folder that only starts alike", async () => {
  const host = team()
  for (const folder of ['.git', 'api', 'web']) mkdirSync(join(host.workspace, folder))
  writeFileSync(join(host.workspace, '.git/HEAD'), 'ref: refs/heads/main\n')
  host.store({ id: 'web', cwd: join(host.workspace, 'web') }, [decision('a')])
  const { stdout } = await cli(host, 'sessions', '--json', '--workspace', 'api')
  expect(parseLines(stdout).map(row => row.session)).toEqual(['fork', 'main', 'web'])
})

test("a fork's own events start at its last mark, in the formats that have one", async () => {
  const host = emptyHome()
  const mark = event('session/end-seed', { inherited: true })
  const events = [
    turn(4),
    denied('grandparent'),
    mark,
    card('parent'),
    mark,
    decision('own'),
    event('session/end-seed'),
  ]
  host.store({ id: 'fork', version: 4, isSeeded: true }, events)
  expect(parseLines((await cli(host, 'dump', '--all', '--json')).stdout)).toMatchObject([{ callId: 'own', turn: 4 }])
})

test.for([
  [['main', '--verdict', 'allow'], 1, 'The audit fails: 1 call denied.'],
  [['main', '--since', '1d'], 0, ''],
  [['bare'], 1, '2 never seen by the gate'],
  [['--workspace', 'nowhere'], 1, 'no session matches'],
])('dump %j --fail-on deny exits %i', async ([args, code, message]) => {
  expect(await dumped(team(), ...args, '--fail-on', 'deny')).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  })
})

test('a turn, a workspace or a home that is not there is named, and passes no audit', async () => {
  const host = team()
  expect(await dumped(host, '--all', '--turn', '9', '--fail-on', 'deny')).toMatchObject({ code: 1, calls: [] })
  expect((await cli(host, 'sessions', '--workspace', 'nowhere')).stderr).toContain('there is no folder nowhere')
  const { stderr } = await execute(host, process.execPath, [CLI, 'dump', '--all'], {
    DSH_HOME: join(host.folder, 'gone'),
  })
  expect(stderr).toMatch(/there is no session in .*gone; set DSH_HOME/)
})

test('with no home, a dump of one session says so once, and only if it needs the home', async () => {
  const host = team()
  const dump = (...args) =>
    execute(host, process.execPath, [CLI, 'dump', ...args], { DSH_HOME: join(host.folder, 'gone') })
  expect((await dump()).stderr.match(/there is no session/g)).toHaveLength(1)
  const [log] = globSync(join(import.meta.dirname, '../fixtures/format-2/sessions/*/*/*'))
  expect(await dump(log)).toMatchObject({ code: 0, stderr: '' })
})

test('a denial fails the audit though its reader has left', async () => {
  const host = emptyHome()
  const allowed = Array.from({ length: 1000 }, (_, at) => [event('step/start'), decision(`call ${at}`)])
  host.store({ id: 'long' }, [allowed, denied('last')])
  const pipeline = 'set -o pipefail; "$0" "$1" dump --json --fail-on deny | head -n 1'
  expect(await execute(host, 'bash', ['--norc', '-c', pipeline, process.execPath, CLI])).toMatchObject({
    code: 1,
    stderr: 'The audit fails: 1 call denied.\n',
  })
})

test("beside dsh's SQLite store, whose logs are frozen, a dump is an error", async () => {
  const host = emptyHome()
  const file = host.store({ id: 'frozen' }, [decision('a')])
  mkdirSync(join(host.home, 'sessions/.segments'))
  saved(host, 'home/sessions/.segments/sessions.sqlite', '')
  for (const wanted of ['--all', file]) {
    expect(await dumped(host, wanted)).toEqual({
      code: 1,
      stderr: expect.stringMatching(/SQLite.*\/export/),
      calls: [],
    })
  }
})

test.for([
  [['sessions', '--since', '7'], '--since takes a time such as 7d'],
  [['dump', '--since', '2026-13-01'], '--since takes a time'],
  [['dump', '--since', '2026-02-30'], '--since takes a time'],
  [['suggest', '--since', '1M'], '--since takes a time'],
  [['dump', '--turn', 'last'], "--turn takes a turn's number"],
  [['dump', 'main', '--all'], 'not both'],
])('%j is an error', async ([args, cause]) => {
  expect(await cli(emptyHome(), ...args)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(cause) })
})

test.for([
  ['--help'],
  ['dump', '--help'],
  ['dump', '--all'],
  ['dump', '--jsno'],
  ['check', 'ls'],
  ['import', 'gone.json'],
])('under locale: zh, %j is Chinese', async args => {
  const host = team()
  saved(host, 'home/cordis.patch.yml', '- id: grant-ledger\n  config:\n    locale: zh\n')
  const { stdout, stderr } = await cli(host, ...args)
  expect(stdout + stderr).toMatch(/\p{Script=Han}/u)
  expect(stdout + stderr).not.toMatch(/\b(the|Usage|Options|error|warning|default|unknown|calls?|file)\b/)
})
