import { cpSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { zstdCompressSync } from 'node:zlib'
import { zipSync } from 'fflate'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { renderRows } from '../../src/audit/render.ts'
import { historyOf } from '../../src/audit/history.ts'
import { en } from '../../src/messages/en/audit.ts'
import { answerApprovals, bash, escalated, harness, tool, write } from '../integration/harness.ts'
import { CLI, cli, execute, parseLines, saved, stored } from './support.ts'

const SUMMARIES = ['ls', 'a.txt', 'git push']

async function recorded(options) {
  const { chat, host } = await harness({ deny: ['bash(git push *)'] }, options)
  await chat.say('go', bash('ls'), write('a.txt'), bash('git push'))
  return { chat, host, file: await stored(chat) }
}

async function summaries(host, ...args) {
  const { code, stdout, stderr } = await cli(host, 'dump', '--json', ...args)
  return { code, stderr, calls: parseLines(stdout).map(row => row.summary) }
}

test('--json gives every kind of row, in log order', async () => {
  const { chat, host, user } = await harness({ askFor: 'changes', escalations: 'host', allow: ['bash(npm ci *)'] })
  answerApprovals(host, 'rejected')
  user.will('Allow in this workspace')
  const withSecret = escalated('npm ci')
  withSecret.args.justification = 'It needs API_TOKEN=dummy123'
  await chat.say(
    'go',
    { ...bash('git add .'), id: 'c1' },
    { ...bash('git add .'), id: 'c2' },
    { ...withSecret, id: 'c3' },
  )
  await chat.command('/grants revoke all')
  await chat.say('again')
  await stored(chat)

  const [{ id }] = chat.entries('grant')
  const at = { time: expect.any(Number), turn: 1, session: chat.id, workspace: host.workspace }
  const grant = { id, rule: 'bash(git add *)', scope: 'workspace' }
  const tests = { kind: 'decision', ...at, tool: 'bash', summary: 'git add .', verdict: 'allow', ran: true }
  const install = { ...at, callId: 'c3', tool: 'bash', summary: 'npm ci' }
  expect(parseLines((await cli(host, 'dump', '--json')).stdout)).toMatchObject([
    { kind: 'grant', ...at, ...grant, callId: 'c1' },
    { ...tests, callId: 'c1', by: 'user', ids: [id], asked: true, counted: true },
    { ...tests, callId: 'c2', by: 'grant', ...grant, asked: false },
    {
      kind: 'decision',
      ...install,
      verdict: 'allow',
      by: 'rule',
      ran: false,
      asked: true,
      counted: false,
      cause: 'approval',
    },
    { kind: 'approval', ...install, outcome: 'rejected', reason: expect.stringMatching(/API_TOKEN=\*\*\*$/) },
    { kind: 'revoke', ...at, ...grant },
    { kind: 'budget', ...at, turn: 2, action: 'reset', cause: 'message' },
  ])
})

test('the table ends with totals, and filters by verdict and tool', async () => {
  const { host, chat } = await recorded()
  const { stdout } = await cli(host, 'dump')
  expect(stdout).toMatch(new RegExp(`^${chat.id}\n`))
  expect(stdout).toMatch(/3 calls: 2 allowed, 1 denied; 0 put to the user\n1 counted, .*\n$/)
  expect(stripVTControlCharacters(stdout)).toBe(stdout)
  expect((await summaries(host, '--verdict', 'deny')).calls).toEqual(['git push'])
  expect((await summaries(host, '--verdict', 'allow', '--tool', 'B*')).calls).toEqual(['ls'])
})

test.for([40, 60, 80])('the table fits %i columns, with Chinese text and colour', async width => {
  const { chat } = await harness({ deny: ['bash(git push *)'] })
  await chat.say('go', bash(`git push # ${'推送到远程仓库👩‍💻'.repeat(9)}`), write('说明.md'))
  const lines = renderRows(historyOf(chat.session).rows, en, { width, colour: true })
  expect(Math.max(...lines.map(line => stringWidth(line)))).toBeLessThanOrEqual(width)
  expect(lines[1]).toContain('\u001b[31mdeny')
  const columnOf = (line, cell) => stringWidth(line.slice(0, line.lastIndexOf(`  ${cell}`)))
  const [head, denied] = lines.map(stripVTControlCharacters)
  expect(columnOf(denied, 'bash')).toBe(columnOf(head, 'DETA'))
})

test('control characters reach the terminal in no form of output', async () => {
  const { chat, host } = await harness()
  const name = 'evil\u001b[2J\u009b\u202e\n'
  await chat.say('go', tool(name))
  await stored(chat)
  expect((await cli(host, 'dump')).stdout).toContain(String.raw`evil\u001b[2J\u009b\u202e\n`)
  const { stdout } = await cli(host, 'dump', '--json')
  expect(stdout.trimEnd()).toMatch(/^[ -~]+$/)
  expect(parseLines(stdout)[0].tool).toBe(name)
})

test('it reads a session by prefix, a zstd or plain file, or an export', async () => {
  const { host, chat, file } = await recorded({ compression: 'zstd' })
  const { content } = await host.ctx.sessionPersistence.readRaw(chat.id)
  const sources = [
    chat.id.slice(0, 6),
    file,
    saved(host, 'plain.jsonl', `\ufeff${content.replaceAll('\n', '\r\n').trimEnd()}`),
    saved(host, 'one-frame.zst', zstdCompressSync(content)),
    saved(host, 'export.zip', zipSync({ 'session.v4.jsonl': Buffer.from(content), 'media/a.png': Buffer.alloc(9) })),
  ]
  for (const source of sources) expect(await summaries(host, source)).toEqual({ code: 0, stderr: '', calls: SUMMARIES })
})

test("it takes a migrated session's highest format", async () => {
  const { host, chat, file } = await recorded()
  const text = readFileSync(file, 'utf8')
  for (const format of [2, 10]) {
    const migrated = text.replace('"version":0', `"version":${format}`).replaceAll('a.txt', `v${format}.txt`)
    writeFileSync(join(dirname(file), `session.v${format}.jsonl`), migrated)
  }
  expect((await summaries(host, chat.id)).calls).toContain('v10.txt')
})

test("the default is the root session written last, and a subagent's log points to its parent", async () => {
  const { host, chat, file } = await recorded()
  const later = await host.open()
  await later.say('go', bash('pwd'))
  const child = await later.subagent()
  await child.say('task', bash('date'))
  utimesSync(await stored(child), 2e9, 2e9)
  expect((await summaries(host)).calls).toEqual(['pwd', 'date'])
  expect((await summaries(host, child.id)).stderr).toContain(later.id)

  cpSync(dirname(file), `${dirname(file)}-copy`, { recursive: true })
  expect((await summaries(host, chat.id)).calls).toEqual(SUMMARIES)
  expect(await summaries(host, chat.id.slice(0, 20))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/2 sessions start/),
  })
})

test.for(['none', 'zstd'])('a torn tail is reported, and the rest printed (%s)', async compression => {
  const { host, file } = await recorded({ compression })
  const torn = saved(host, 'torn', readFileSync(file).subarray(0, -20))
  expect(await summaries(host, torn)).toEqual({
    code: 0,
    stderr: 'warning: the log ends in a torn write, which was skipped\n',
    calls: SUMMARIES,
  })
})

test('a damaged line, block or entry is reported, and the rest printed', async () => {
  const { host, file } = await recorded()
  const lines = readFileSync(file, 'utf8').split(/(?<=\n)/)
  const at = lines.findIndex(line => line.includes('grant-ledger/decision'))
  const frames = lines.map(line => zstdCompressSync(line))
  const damaged = [
    [lines.with(at, '{"type":\n').join(''), `line ${at + 1} of the log is damaged`],
    [Buffer.concat(frames.with(at, Buffer.from('noise'))), 'a compressed block is damaged'],
    [lines.with(at, lines[at].replace(String.raw`\"v\":1`, String.raw`\"v\":7`)).join(''), 'it has format 7'],
  ]
  for (const [content, warning] of damaged) {
    const result = await summaries(host, saved(host, 'damaged', content))
    expect(result).toEqual({ code: 0, stderr: expect.stringContaining(warning), calls: SUMMARIES.slice(1) })
  }
})

test('a card that was never answered gets a row, even if a later call has its id', async () => {
  const { chat, host, user } = await harness({ askFor: 'changes' })
  void chat.say('go', { ...bash('make'), id: 'same' }).catch(() => {})
  await user.nextCard()
  await stored(chat)
  await host.crash()
  const resumed = await host.resume(chat.id)
  await resumed.say('go', { ...bash('ls'), id: 'same' })
  await stored(resumed)
  expect(parseLines((await cli(host, 'dump', '--json')).stdout).filter(row => row.kind === 'decision')).toMatchObject([
    { summary: 'make', ran: false, asked: true, cause: 'unanswered' },
    { summary: 'ls', ran: true, asked: false },
  ])
})

test('a closed pipe ends it quietly', async () => {
  const { host, file } = await recorded()
  const [header, ...events] = readFileSync(file, 'utf8').split(/(?<=\n)/)
  const long = saved(host, 'long.jsonl', header + events.join('').repeat(1000))
  for (const format of ['--json', '']) {
    const pipeline = `set -o pipefail; "$0" "$1" dump "$2" ${format} | head -n 1`
    const { code, stdout, stderr } = await execute(host, 'bash', [
      '--norc',
      '-c',
      pipeline,
      process.execPath,
      CLI,
      long,
    ])
    expect({ code, stderr, lines: stdout.split('\n').length }).toEqual({ code: 0, stderr: '', lines: 2 })
  }
})

test('bad input gets one line that names the cause', async () => {
  const { host } = await harness()
  const causes = [
    [['dump'], 'there is no session in'],
    [['dump', 'nope'], '"nope" is neither a file nor a session'],
    [['dump', saved(host, 'notes.txt', 'hello\n')], 'no session header'],
    [['dump', saved(host, 'empty', '')], 'no session header'],
    [['dump', saved(host, 'broken.zip', 'PK')], "broken.zip can't be read"],
    [['dump', '--verdict', 'denied'], 'allow, deny, ask'],
    [['dmup'], 'Did you mean dump?'],
  ]
  for (const [args, cause] of causes) {
    const { code, stdout, stderr } = await cli(host, ...args)
    expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
      code: 1,
      stdout: '',
      lines: [expect.stringContaining(cause)],
    })
  }
})

test.for([['--help'], ['dump', '--help']])('%s has help', async args => {
  const { host } = await harness()
  expect(await cli(host, ...args)).toEqual({ code: 0, stdout: expect.stringContaining('Usage:'), stderr: '' })
})
