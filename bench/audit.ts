import { spawnSync } from 'node:child_process'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { zstdCompressSync } from 'node:zlib'
import { toCarrier } from '../src/host/carrier.ts'
import { built } from '../test/driver/install.ts'
import { Host } from '../test/integration/host.ts'
import { rules, variedCall } from './inputs.ts'
import { compare, milliseconds, type Figure } from './measure.ts'

const TURN = 200
const CALLS = 100_000

/** The least that any reader of a log must do. */
const PARSE_LINES = `
  import { readFileSync } from 'node:fs'
  import { setImmediate } from 'node:timers/promises'
  import { zstdDecompressSync } from 'node:zlib'
  for (let rest = readFileSync(process.argv[1]), frames = 1; rest.length > 0; frames++) {
    const { buffer, engine } = zstdDecompressSync(rest, { info: true, chunkSize: 4096 })
    for (const line of buffer.toString().split('\\n')) if (line) JSON.parse(line)
    rest = rest.subarray(engine.bytesWritten)
    if (frames % 500 === 0) await setImmediate()
  }`

/** The system's own peak would start from that of the parent process. */
const REPORT_MEMORY = `data:text/javascript,
  let peak = 0; const look = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  setInterval(look, 5).unref(); process.on('exit', () => console.error(look()))`

/** One real turn, as the batches in which dsh wrote it: each becomes a zstd frame. */
async function recordTurn(host: Host) {
  const chat = await host.open()
  host.user.onCard = card => card.answer('Allow once')
  const batches: object[][] = [[]]
  host.ctx.on('session/event', (_session, event) => void batches.at(-1)!.push(event))
  host.ctx.on('session/flush', () => void (batches.at(-1)!.length > 0 && batches.push([])))
  await chat.say('confirm', ...Array.from({ length: TURN }, (_, at) => ({ ...variedCall(at), id: `call_TURN_${at}` })))
  return { chat, batches: batches.filter(batch => batch.length > 0) }
}

/** Repeats the turn an hour apart, with new call ids. */
async function writeLog(file: string, { chat, batches }, calls: number): Promise<string> {
  const frame = (rows: object[], turn = 0): Buffer =>
    zstdCompressSync(rows.map(row => `${JSON.stringify(row).replaceAll('call_TURN', `call_${turn}`)}\n`).join(''))
  writeFileSync(file, frame([{ type: 'session', ...chat.session.header }]))
  for (let turn = 0; turn < calls / TURN; turn++) {
    const later = event => ({ ...event, time: event.time + turn * 3_600_000 })
    appendFileSync(file, Buffer.concat(batches.map(batch => frame(batch.map(later), turn))))
    // Node frees a compressor only on the next tick.
    await setImmediate()
  }
  return file
}

async function benchCli(host: Host, recorded): Promise<Figure[]> {
  const cli = join(await built(), 'dist/cli.js')
  const env = { ...process.env, DSH_HOME: host.home }
  const node = (...args: string[]): string => {
    const { status, stderr } = spawnSync(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'pipe'] })
    if (status !== 0) throw new Error(String(stderr))
    return String(stderr)
  }
  const timed =
    (...args: string[]) =>
    () =>
      milliseconds(() => node(...args))
  const large = await writeLog(join(host.folder, 'large.zstd'), recorded, CALLS)
  const small = await writeLog(join(host.folder, 'small.zstd'), recorded, CALLS / 10)
  const config = join(host.folder, 'config.json')
  writeFileSync(config, JSON.stringify({ askFor: 'changes', deny: rules(20, 'deny') }))
  const dump = (log: string) => timed(cli, 'dump', '--json', log)
  const parse = (log: string) => timed('--input-type=module', '-e', PARSE_LINES, log)

  const what = 'dump --json of 100,000 calls, against decompressing the log and parsing its lines'
  const whole = await compare(what, '≤ 2, under 200 MB', 3, dump(large), parse(large))
  const peak = Math.round(Number(node('--import', REPORT_MEMORY, cli, 'dump', '--json', large)) / 1e6)
  return [
    { ...whole, detail: `${whole.detail}; ${peak} MB for a log of ${Math.round(readFileSync(large).length / 1e6)} MB` },
    await compare('The same, against a tenth of the log', '≤ 10', 1, dump(large), dump(small)),
    await compare(
      'The table of 10,000 calls, against parsing their log',
      undefined,
      3,
      timed(cli, 'dump', small),
      parse(small),
    ),
    await compare(
      'What-if replay of 10,000 calls, against parsing their log',
      undefined,
      3,
      timed(cli, 'check', '--session', small, '--config', config),
      parse(small),
    ),
    await compare(
      'check of one command, against starting Node',
      undefined,
      10,
      timed(cli, 'check', 'npm test && git push', '--config', config),
      timed('-e', ''),
    ),
  ]
}

async function benchGrants(host: Host, { chat }): Promise<Figure> {
  const fresh = await host.open()
  for (const rule of rules(10, 'granted')) for (const each of [chat, fresh]) await each.command(`/grants allow ${rule}`)
  const decisions = chat.entries('decision')
  for (let at = decisions.length; at < CALLS; at++)
    chat.session.append('hook/result', toCarrier(decisions[at % TURN], 1))
  await host.ctx.sessions.flush(chat.session)
  const status = each => () => milliseconds(() => each.command('/grants'))
  await status(fresh)()
  const first = await status(chat)()
  const what = '/grants after 100,000 calls, against a fresh session'
  const figure = await compare(what, undefined, 25, status(chat), status(fresh))
  return { ...figure, detail: `${figure.detail}; the first, which reads the whole log, ${Math.round(first)} ms` }
}

export async function benchAudit(): Promise<Figure[]> {
  const host = await new Host({ compression: 'zstd' }).start()
  try {
    const recorded = await recordTurn(host)
    return [...(await benchCli(host, recorded)), await benchGrants(host, recorded)]
  } finally {
    await host.close()
  }
}
