import { randomBytes } from 'node:crypto'
import { zstdCompressSync } from 'node:zlib'
import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { readRows } from '../../src/audit/stored-rows.ts'
import { findSession } from '../../src/commands/cli/find-session.ts'
import { en } from '../../src/messages/en/audit.ts'
import { lastEventTime } from '../../src/store/log-file.ts'
import { decision, emptyHome, event, framesOf, linesOf, turn } from './logs.ts'
import { saved } from './support.ts'

const LINES = linesOf({ createdAt: 1000 }, [turn(1), decision('a'), decision('b')])
const FRAMES = framesOf(LINES)
const zeros = megabytes => Buffer.alloc(megabytes * 2 ** 20)

async function read(parts, name = 'log') {
  const { log } = await findSession(saved(emptyHome(), name, Buffer.concat(parts.map(part => Buffer.from(part)))))
  const [calls, problems] = [[], []]
  const reading = { text: en, report: problem => problems.push(problem) }
  await readRows(log, reading, rows => calls.push(...rows.map(row => row.callId)))
  return { calls, problems }
}

const whole = (...problems) => ({ calls: ['a', 'b'], problems: problems.map(text => expect.stringContaining(text)) })

test('an empty frame is no damage, wherever it is', async () => {
  const empty = zstdCompressSync('')
  expect(await read([empty, ...FRAMES.toSpliced(3, 0, empty), empty])).toEqual(whole())
})

test('zeros that a crash left are one warning, and what follows them is read', async () => {
  expect(await read([...FRAMES, zeros(20)])).toEqual(whole('torn write'))
  expect(await read([...LINES, zeros(20)])).toEqual(whole('torn write'))
  expect(await read(FRAMES.toSpliced(4, 0, zeros(1)))).toEqual(whole('block is damaged'))
})

test('a log cut at any byte of its last frame keeps the frames before', async () => {
  const last = zstdCompressSync(JSON.stringify({ ...event('step/start'), time: 1 }) + '\n')
  for (let length = 1; length < last.length - 1; length += 4) {
    expect(await read([...FRAMES, last.subarray(0, length)])).toEqual(whole('torn write'))
  }
})

test('a frame that is large, packed or unpacked, is read between small ones', async () => {
  const large = [randomBytes(200_000).toString('hex'), 'a'.repeat(3_000_000)].map(text =>
    zstdCompressSync(`${JSON.stringify({ ...event('assistant/message', { text }), time: 1 })}\n`),
  )
  expect(await read([...FRAMES.toSpliced(4, 0, ...large), large[0]])).toEqual(whole())
})

test('what expands hugely is skipped or given up, not held', async () => {
  const long = Buffer.concat([Buffer.from(LINES.slice(0, 4).join('')), zeros(40), Buffer.from(`\n${LINES[4]}`)])
  expect(await read([zipSync({ 'session.jsonl': long }, { level: 1 })], 'export.zip')).toEqual(whole('over 32 MB'))
  expect(await read([zstdCompressSync(long)])).toEqual(whole('over 32 MB'))
  expect(await read([...FRAMES, zstdCompressSync('\n'.repeat(40_000_000))])).toEqual(
    whole('rest of the log was skipped'),
  )
})

test.for([
  event('user/message', { content: [] }),
  event('user/message', { source: { kind: 'user' }, content: [null] }),
  event('agent/inbox/spliced', { inserted: [{}] }),
  event('turn/start'),
  event('approval/asked', { id: 'a' }),
  event('tool/result', { message: {} }),
  event('tool/ptc-dispatch-start'),
  { ...decision('c'), time: undefined },
])('an event that lacks a field is a damaged line: %j', async lacking => {
  expect(await read(linesOf({}, [decision('a'), lacking, decision('b')]))).toEqual(
    whole('line 3 of the log is damaged'),
  )
})

test("a log's last time is read from its end, or is unknown", () => {
  const timeOf = (...parts) =>
    lastEventTime(saved(emptyHome(), 'log', Buffer.concat(parts.map(part => Buffer.from(part)))))
  expect([timeOf(...FRAMES), timeOf(...LINES)]).toEqual([1003, 1003])
  expect([timeOf(...FRAMES, 'noise'.repeat(20_000)), timeOf(...LINES, '{"time":')]).toEqual([undefined, undefined])
})
