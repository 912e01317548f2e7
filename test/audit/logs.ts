// Logs as a test writes them, for what a real host can't be made to write at will: old times, damage, huge sizes.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { onTestFinished } from 'vitest'
import { toCarrier } from '../../src/host/carrier.ts'

export const DAY = 86_400_000

const MODE = { policy: 'ask', channel: 'card' }

export const event = (type, data = {}) => ({ type, data })
export const entry = fields => event('hook/result', toCarrier(fields, 1))
export const turn = number => [event('turn/start', { turn: number }), event('step/start')]
export const card = (callId, more = {}) =>
  entry({ kind: 'card', callId, tool: 'bash', summary: callId, ...MODE, permission: true, budget: false, ...more })
export const decision = (callId, more = {}) =>
  entry({
    kind: 'decision',
    callId,
    tool: 'bash',
    summary: callId,
    ...MODE,
    verdict: 'allow',
    by: 'default',
    counted: true,
    ...more,
  })
export const denied = (callId, more = {}) =>
  decision(callId, { verdict: 'deny', by: 'rule', cause: 'rule', counted: false, ...more })
export const blocked = (callId, cause, more = {}) =>
  entry({ kind: 'blocked', callId, tool: 'bash', counted: true, cause, ...more })
/** dsh's own record of a call, around what happened in it. */
export const called = (callId, inside = [], error = undefined) => [
  event('tool/call', { callId, name: 'bash', arguments: '{}' }),
  ...inside,
  event('tool/result', { message: { source: { callId } }, error }),
]

export function linesOf(header, events) {
  const { createdAt = Date.now() } = header
  const stamped = events.flat(Infinity).map((each, seq) => ({ seq, time: createdAt + seq, ...each }))
  return [{ type: 'session', version: 0, id: 'one', ...header, createdAt }, ...stamped].map(
    row => `${JSON.stringify(row)}\n`,
  )
}

export const framesOf = lines => lines.map(line => zstdCompressSync(line))

/** A home with no dsh in it, which `cli` takes as it takes a host. */
export function emptyHome() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'grant-ledger-logs-')))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const [home, workspace] = ['home', 'workspace'].map(name => join(folder, name))
  for (const path of [home, workspace]) mkdirSync(path)
  const store = (header, events, content = Buffer.concat(framesOf(linesOf({ cwd: workspace, ...header }, events)))) => {
    const file = join(home, 'sessions/--workspace--', header.id, 'session.jsonl.zstd')
    mkdirSync(join(file, '..'), { recursive: true })
    writeFileSync(file, content)
    return file
  }
  return { folder, home, workspace, store }
}
