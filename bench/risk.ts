// Judges real agents' calls with no config, and runs none of them: `node bench/risk.ts CALLS.jsonl… [--list]`.
// Each line is `{ session, turn, tool, arguments }`, with the project at /ws and the home at /home/user.
import { readFileSync } from 'node:fs'
import { basename, relative } from 'node:path'
import { parseArgs } from 'node:util'
import { checkCommand } from 'cc-safety-net/api'
import type { Call } from '../src/analysis/types.ts'
import { parseConfig, settingsOf } from '../src/config.ts'
import { noticeTier } from '../src/ledger/budget.ts'
import { decide } from '../src/ledger/decide.ts'
import { step, type Happening } from '../src/ledger/step.ts'
import { describeRisk } from '../src/messages/describe-risk.ts'
import { MESSAGES } from '../src/messages/index.ts'
import { evolve, newSession } from '../src/projection/index.ts'
import { lookAt } from '../src/store/look.ts'
import { Scratch } from '../test/risk/scratch.ts'
import { milliseconds, shown } from './measure.ts'

type Recorded = Call & { session: number; turn: number; arguments: Record<string, string> }

const { positionals, values } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } })
if (positionals.length === 0) throw new Error('give one or more files of calls')
const settings = settingsOf(parseConfig({}))

function callsIn(file: string, { workspace, home }: Scratch): Recorded[] {
  const text = readFileSync(file, 'utf8')
    .replace(/(?<![\w.-])\/ws(?![\w-])/g, workspace)
    .replaceAll('/home/user', home)
  return text
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
}

/** Commits a file for each that the agent read or edited before it wrote it. Those must have been there. */
function furnish(scratch: Scratch, calls: Recorded[]) {
  const byFile = Map.groupBy(calls, call => call.arguments.file_path ?? '')
  for (const [path, [first]] of byFile) {
    const isFolder = [...byFile.keys()].some(other => other.startsWith(`${path}/`))
    if (path.startsWith(scratch.root) && first!.tool !== 'write' && !isFolder)
      scratch.write({ [relative(scratch.workspace, path)]: 'text\n' })
  }
  scratch.sh('git add -A && git commit -qm files')
}

/** Drives the engine through each turn. The user allows every call once, and the rest of a turn at the budget card. */
async function replay(calls: Recorded[], scratch: Scratch) {
  const { place } = scratch
  const turns = Map.groupBy(calls, ({ session, turn }) => `${session} ${turn}`)
  const result = { turns: turns.size, cards: [] as string[], stopped: 0, budgetCards: 0 }
  for (const turn of turns.values()) {
    let { state, context } = newSession(settings)
    let [isToldToStop, gotBudgetCard] = [false, false]
    for (const call of turn) {
      const request = { callId: '', ...(await lookAt(call, place, { state, context })) }
      const before = state.budget.used
      let happening: Happening | undefined = { kind: 'call', request }
      while (happening) {
        const { entries, next } = step(state, happening, context)
        state = entries.reduce(evolve, state)
        happening = next.kind === 'again' ? { kind: 'call', request: next.request } : undefined
        if (next.kind !== 'ask') continue
        gotBudgetCard ||= Boolean(next.budget)
        const stakes =
          next.permission?.risks.map(risk => describeRisk(risk, MESSAGES.en)).join('; ') || next.permission?.cause
        if (stakes) result.cards.push(`${stakes} ← ${request.analysis.summary}`)
        happening = {
          kind: 'answer',
          request,
          question: next,
          answer: { permission: 'once', budget: next.budget ? 'rest' : undefined },
        }
      }
      isToldToStop ||= noticeTier(state.budget, before, context.mode, settings) === 'warning'
    }
    result.stopped += Number(isToldToStop)
    result.budgetCards += Number(gotBudgetCard)
  }
  return result
}

/** The cards under `askFor: changes`, with no budget, when each is answered for the session. */
async function cardsForChanges(calls: Recorded[], { place }: Scratch): Promise<number> {
  const strict = settingsOf(parseConfig({ askFor: 'changes', hardLimit: 1_000_000 }))
  let cards = 0
  for (const session of Map.groupBy(calls, call => call.session).values()) {
    let { state, context } = newSession(strict)
    for (const call of session) {
      const request = { callId: 'call', ...(await lookAt(call, place, { state, context })) }
      const question = decide(request, state, context)
      if (question.kind !== 'ask') continue
      cards++
      const { entries } = step(state, { kind: 'answer', request, question, answer: { permission: 'session' } }, context)
      state = entries.reduce(evolve, state)
    }
  }
  return cards
}

/**
 * The whole judgement of each command, and cc-safety-net's. They take turns, `batch` commands each, for five passes, and
 * the first warms both up. With a batch of one, each finds the processor's caches cold.
 */
async function race(calls: Recorded[], scratch: Scratch, batch: number) {
  const { place } = scratch
  const situation = newSession(settings)
  const commands = calls.filter(({ tool }) => tool === 'bash')
  const judge = async (call: Call) =>
    decide({ callId: '', ...(await lookAt(call, place, situation)) }, situation.state, situation.context)
  const check = (call: Recorded) => checkCommand({ command: call.arguments.command!, cwd: scratch.workspace })
  const [ours, theirs]: [number[], number[]] = [[], []]
  const passes = Array.from({ length: 5 }, () => commands).flat()
  for (let start = 0; start < passes.length; start += batch) {
    const turn = passes.slice(start, start + batch)
    for (const call of turn) ours.push(await milliseconds(() => judge(call)))
    for (const call of turn) theirs.push(await milliseconds(() => check(call)))
  }
  const at = (times: number[], share: number) =>
    times.slice(commands.length).toSorted((a, b) => a - b)[Math.floor((times.length - commands.length) * share)]!
  return (share: number) =>
    `${(at(theirs, share) / at(ours, share)).toFixed(1)}x as fast: ${shown(at(ours, share))} against ${shown(at(theirs, share))}`
}

const share = (count: number, all: number, per: number) =>
  `${((per * count) / all).toFixed(1)} in ${per} (${count} of ${all})`

console.log('| Calls | What | Figure | Target |\n| --- | --- | --- | --- |')
for (const file of positionals) {
  using scratch = new Scratch()
  // cc-safety-net reads its settings from the home folder.
  process.env.HOME = scratch.home
  scratch.sh('git init -q && git commit -qm first --allow-empty')
  const calls = callsIn(file, scratch)
  const row = (what: string, figure: string, target = '') =>
    console.log(`| ${basename(file, '.jsonl')} | ${what} | ${figure} | ${target} |`)
  const clean = await replay(calls, scratch)
  row('Get a card, in a clean repository', share(clean.cards.length, calls.length, 1000), '≤ 2')
  row('Turns told to stop', share(clean.stopped, clean.turns, 100), '≤ 5')
  row('Turns with the budget card', share(clean.budgetCards, clean.turns, 100), '≤ 3')
  row('Get a card under askFor: changes', share(await cardsForChanges(calls, scratch), calls.length, 100))
  for (const batch of [1, 100]) {
    const speed = await race(calls, scratch, batch)
    row(`Beside cc-safety-net in turns of ${batch}, median`, speed(0.5), '≥ 10x')
    row(`Beside cc-safety-net in turns of ${batch}, p95`, speed(0.95), '≥ 5x')
  }
  furnish(scratch, calls)
  const furnished = await replay(calls, scratch)
  row('Get a card, with each file that the agent opened in place', share(furnished.cards.length, calls.length, 1000))
  if (values.list) console.error([...clean.cards, '', ...furnished.cards].join('\n'))
}
