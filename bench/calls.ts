import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { toCarrier } from '../src/host/carrier.ts'
import { compileGrants } from '../src/rules/sets.ts'
import { Journal } from '../src/store/journal.ts'
import { Host } from '../test/integration/host.ts'
import { commandsOf, pwshCall, rules, variedCall } from './inputs.ts'
import { compare, milliseconds, shown, type Figure } from './measure.ts'

const BATCH = 100

/** A session in dsh's real services, in an open turn, with the budget lifted so that no card comes. */
async function open(hosts: Host[], options: object) {
  const host = await new Host({ compression: 'zstd', ...options }).start()
  hosts.push(host)
  execFileSync('git', ['init', '-q'], { cwd: host.workspace })
  const chat = await host.open()
  await chat.say('confirm')
  chat.session.append('turn/start', { turn: 2 })
  host.user.onCard = card => card.answer('Allow once')
  return chat
}

/** The mean time of a call, with the `tool/call` event that the agent loop logs before it. */
const timeCalls =
  (chat, callAt = variedCall) =>
  async (round: number) => {
    const calls = Array.from({ length: BATCH }, (_, index) => ({
      id: `call_${round}_${index}`,
      ...callAt(round * BATCH + index),
    }))
    return (
      (await milliseconds(async () => {
        for (const call of calls) {
          const { id: callId, name, args } = call
          chat.session.append('tool/call', { turn: 2, step: 1, callId, name, arguments: JSON.stringify(args) })
          await chat.call(call)
        }
      })) / BATCH
    )
  }

async function withHistory(hosts: Host[], size: number, entries: number) {
  const config = { deny: rules(size * 0.4, 'deny'), ask: rules(size * 0.2, 'ask'), allow: rules(size * 0.4, 'allow') }
  const chat = await open(hosts, { config, disk: false })
  for (const [id, pattern] of rules(size, 'granted').entries()) {
    chat.session.append(
      'hook/result',
      toCarrier({ kind: 'grant', id: String(id), pattern, folder: '', scope: 'session', time: 0 }, 1),
    )
  }
  for (let index = 0; index < entries; index++) await chat.call(variedCall(index))
  return chat
}

async function benchRebuild(chat): Promise<Figure> {
  const { sessionProjections } = chat.host.ctx
  const events = chat.session.events.filter(event => event.type === 'hook/result')
  if (events.length < 100_000) throw new Error(`the log has only ${events.length} entries`)
  // As read from disk: a string that was just built is slower to parse.
  const stored = JSON.parse(JSON.stringify(events))
  const figure = await compare(
    'Rebuilding both projections from 100,000 entries, against JSON.parse of them',
    '≤ 4',
    10,
    () => milliseconds(() => sessionProjections.restore({}, stored, 0)),
    () =>
      milliseconds(() => {
        for (const event of stored) JSON.parse(event.data.stderrSummary)
      }),
  )
  const sizes = Object.values(chat.projections).map(state => `${JSON.stringify(state).length} B`)
  return { ...figure, detail: `${figure.detail}; state ${sizes.join(' (1,000 grants) and ')}` }
}

function benchJournal({ folder }: Host): Promise<Figure> {
  const timeOf = (count: number) => {
    const file = join(folder, `${count}.jsonl`)
    const grants = rules(count, 'granted').map(
      (pattern, id) => ({ kind: 'grant', id: String(id), pattern, folder: '', scope: 'workspace', time: 0 }) as const,
    )
    new Journal(file).append(grants)
    return () => milliseconds(() => compileGrants(new Journal(file).grants().held))
  }
  return compare(
    'Opening a journal of 30,000 grants, against one of 10,000',
    '≤ 3.5',
    6,
    timeOf(30_000),
    timeOf(10_000),
  )
}

/** The least that any gate which logs its decisions must do. */
const LOGS_ONLY = {
  apply(ctx) {
    ctx.on('tools/pre-execute', (exec, next) => {
      const entry = { kind: 'decision', callId: exec.callId, tool: exec.name, verdict: 'allow' }
      exec.agent.session.append('hook/result', toCarrier(entry, 1))
      return next()
    })
  },
}

export async function benchCalls(): Promise<Figure[]> {
  const hosts: Host[] = []
  const pair = async (options: object) => [await open(hosts, options), await open(hosts, { ...options, config: false })]
  try {
    const [gated, bare] = await pair({})
    const [gatedInMemory, bareInMemory] = await pair({ disk: false })
    const [logsOnly, bareAgain] = await pair({ disk: false, plugin: LOGS_ONLY })
    const figures = [
      await compare(
        'A gated call, entry on disk included, against no plugin',
        '≤ 1.25',
        150,
        timeCalls(gated),
        timeCalls(bare),
      ),
      await compare('The same with no log on disk', '≤ 1.5', 150, timeCalls(gatedInMemory), timeCalls(bareInMemory)),
      await compare(
        'For scale: a plugin that only appends an entry, with no log on disk',
        undefined,
        150,
        timeCalls(logsOnly),
        timeCalls(bareAgain),
      ),
    ]

    const commands = commandsOf('pwsh')
    const pwshAt = (index: number) => pwshCall(`${commands[index % commands.length]} # ${index}`)
    const first = await milliseconds(() => gated.call(pwshCall('gci | ? { $_.Length -gt 0 }')))
    const later = await compare(
      'A gated PowerShell call, against no plugin',
      undefined,
      25,
      timeCalls(gated, pwshAt),
      timeCalls(bare, pwshAt),
    )
    figures.push({ ...later, detail: `${later.detail}; the first, which loads the parser, ${shown(first)}` })

    const [large, small] = [await withHistory(hosts, 1000, 100_000), await withHistory(hosts, 10, 0)]
    return [
      ...figures,
      await benchRebuild(large),
      await benchJournal(large.host),
      await compare(
        '100,000 entries, 1,000 rules and 1,000 grants, against a fresh session with 10',
        '≤ 1.2',
        100,
        timeCalls(large),
        timeCalls(small),
      ),
    ]
  } finally {
    for (const host of hosts) await host.close()
  }
}
