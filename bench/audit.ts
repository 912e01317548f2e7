// AUDIT_SESSIONS=50 runs a twentieth of the full size. AUDIT_KEEP=folder keeps the home, to profile on.
import { spawnSync } from 'node:child_process'
import { appendFileSync, cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { zstdCompressSync } from 'node:zlib'
import { toCarrier } from '../src/host/carrier.ts'
import { built } from '../test/driver/install.ts'
import { Host } from '../test/integration/host.ts'
import { rules, variedCall } from './inputs.ts'
import { compare, milliseconds, shown, type Figure } from './measure.ts'

const SESSIONS = Number(process.env.AUDIT_SESSIONS ?? 1000)
const CALLS = 300
/** The sessions are spread evenly over this many days. */
const DAYS = 10
const DAY = 86_400_000
/** The long log is as many sessions end to end as make a third of all the calls. */
const REPEATS = Math.ceil(SESSIONS / 3)
const CONFIG = { askFor: 'changes', allow: ['write(./**)'], deny: rules(20, 'deny') }

/** The least that any reader of the logs must do. */
const PARSE_LINES = `
  import { globSync, readFileSync } from 'node:fs'
  import { setImmediate } from 'node:timers/promises'
  import { zstdDecompressSync } from 'node:zlib'
  for (const file of globSync(process.argv[1])) {
    for (let rest = readFileSync(file), frames = 1; rest.length > 0; frames++) {
      const { buffer, engine } = zstdDecompressSync(rest, { info: true, chunkSize: 4096 })
      for (const line of buffer.toString().split('\\n')) if (line) JSON.parse(line)
      rest = rest.subarray(engine.bytesWritten)
      if (frames % 32 === 0) await setImmediate()
    }
  }`

/** The system's own peak of memory would start from that of the parent process. */
const REPORT_COST = `data:text/javascript,
  let peak = 0; const look = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  setInterval(look, 20).unref();
  process.on('exit', () => console.error(JSON.stringify({ ...process.cpuUsage(), peak: look() })))`

/** One real session, as the batches in which dsh wrote it: each becomes a zstd frame. The user denies one card in 20. */
async function record(host: Host) {
  const chat = await host.open()
  let cards = 0
  host.user.onCard = card => card.answer(++cards % 20 === 0 ? 'Deny' : 'Allow once')
  const batches: object[][] = [[]]
  const stop = [
    host.ctx.on('session/event', (_session, event) => void batches.at(-1)!.push(event)),
    host.ctx.on('session/flush', () => void (batches.at(-1)!.length > 0 && batches.push([]))),
  ]
  await chat.say('confirm', ...Array.from({ length: CALLS }, (_, at) => variedCall(at)))
  for (const each of stop) each()
  return { chat, batches: batches.filter(batch => batch.length > 0) }
}

const frame = (rows: object[]) => zstdCompressSync(rows.map(row => `${JSON.stringify(row)}\n`).join(''))

/** A home of many copies of the session, and one long log beside it. */
async function writeLogs(home: string, { chat, batches }): Promise<string> {
  const { header } = chat.session
  const write = (file: string, ...parts: Buffer[]): string => {
    mkdirSync(dirname(file), { recursive: true })
    for (const part of parts) appendFileSync(file, part)
    return file
  }
  let body = Buffer.alloc(0)
  for (let day = 0; day < DAYS; day++) {
    const earlier = event => ({ ...event, time: event.time - day * DAY })
    body = Buffer.concat(batches.map(batch => frame(batch.map(earlier))))
    for (let at = day; at < SESSIONS; at += DAYS) {
      const own = { type: 'session', ...header, id: `session-${at}`, createdAt: header.createdAt - day * DAY }
      write(join(home, 'sessions/--work--', own.id, 'session.jsonl.zstd'), frame([own]), body)
    }
    // Node frees a compressor only on the next tick.
    await setImmediate()
  }
  return write(join(home, 'long.zstd'), frame([{ type: 'session', ...header }]), ...Array(REPEATS).fill(body))
}

/** At full size each run takes many seconds, so it is made once. */
async function benchCli(host: Host, recorded): Promise<Figure[]> {
  const cli = join(await built(), 'dist/cli.js')
  const home = join(host.folder, 'team')
  const long = await writeLogs(home, recorded)
  const config = join(home, 'config.json')
  writeFileSync(config, JSON.stringify(CONFIG))
  if (process.env.AUDIT_KEEP) cpSync(home, process.env.AUDIT_KEEP, { recursive: true })

  const node = (...args: string[]) => {
    const start = performance.now()
    const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_COST, ...args], {
      env: { ...process.env, DSH_HOME: home },
      stdio: ['ignore', 'ignore', 'pipe'],
    })
    if (status !== 0) throw new Error(String(stderr))
    const { user, system, peak } = JSON.parse(String(stderr))
    return { time: performance.now() - start, cpu: (user + system) / 1000, peak }
  }
  const parse = (files: string) => node('--input-type=module', '-e', PARSE_LINES, files)
  const against = (baseline, what: string, target: string | undefined, ...args: string[]): Figure => {
    const { time, cpu, peak } = node(cli, ...args)
    const costs = `${(cpu / baseline.cpu).toFixed(2)}x the CPU time, ${Math.round(peak / 1e6)} MB`
    return {
      what,
      target,
      ratio: time / baseline.time,
      detail: `${shown(time)} against ${shown(baseline.time)}; ${costs}`,
    }
  }

  const [all, one] = [parse(join(home, 'sessions/*/*/*')), parse(long)]
  const many = `${SESSIONS} sessions of ${CALLS} calls, against decompressing and parsing their logs`
  const single = `one session of ${REPEATS * CALLS} calls, against decompressing and parsing its log`
  return [
    against(all, `dump --all --json of ${many}`, '≤ 1.5, under 200 MB', 'dump', '--all', '--json'),
    against(all, 'The same with --since covering a tenth', '≤ 0.2', 'dump', '--all', '--json', '--since', '12h'),
    against(all, 'suggest on the same', '≤ 4, under 300 MB', 'suggest', '--config', config),
    against(one, `What-if replay of ${single}`, '≤ 4, under 300 MB', 'check', '--session', long, '--config', config),
    against(one, 'The table of the same', 'under 200 MB', 'dump', long),
    await compare(
      'check of one command, against starting Node',
      undefined,
      10,
      async () => node(cli, 'check', 'npm test && git push', '--config', config).time,
      async () => node('-e', '').time,
    ),
  ]
}

async function benchGrants(host: Host, { chat }): Promise<Figure> {
  const fresh = await host.open()
  for (const rule of rules(10, 'granted')) for (const each of [chat, fresh]) await each.command(`/grants allow ${rule}`)
  const decisions = chat.entries('decision')
  for (let at = CALLS; at < REPEATS * CALLS; at++)
    chat.session.append('hook/result', toCarrier(decisions[at % CALLS], 1))
  await host.ctx.sessions.flush(chat.session)
  const status = each => () => milliseconds(() => each.command('/grants'))
  await status(fresh)()
  const first = await status(chat)()
  const what = `/grants after ${REPEATS * CALLS} calls, against a fresh session`
  const figure = await compare(what, undefined, 25, status(chat), status(fresh))
  return { ...figure, detail: `${figure.detail}; the first, which reads the whole log, ${Math.round(first)} ms` }
}

export async function benchAudit(): Promise<Figure[]> {
  const host = await new Host({ config: CONFIG, compression: 'zstd' }).start()
  try {
    const recorded = await record(host)
    return [...(await benchCli(host, recorded)), await benchGrants(host, recorded)]
  } finally {
    await host.close()
  }
}
