import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { factOf, promptOf } from '../../host/events.ts'
import type { FoundSession } from '../../store/log-store.ts'
import { isSubagent } from '../../host/sessions.ts'
import type { CardEntry, DecisionEntry } from '../../ledger/entry.ts'
import type { Settings } from '../../ledger/settings.ts'
import type { Place } from '../../analysis/types.ts'
import { Journal } from '../../store/journal.ts'
import { groundsOf, type Grounds } from '../check.ts'
import { callKey } from '../rows.ts'
import { en } from '../../messages/en/audit.ts'
import { PastJournal } from './past-journal.ts'
import { RecordedCalls } from './recorded-calls.ts'
import { SimulatedGate, type SimulatedCall } from './simulated-gate.ts'

/** Here `ask` means that the user is asked, whatever the answer. */
type Verdict = DecisionEntry['verdict']

interface PastCall extends Pick<CardEntry, 'callId' | 'agent' | 'tool' | 'summary'> {
  time: number
  turn: number
  was: Verdict
}

export interface Replayed {
  calls: number
  differences: (PastCall & Grounds & { would: Verdict })[]
  skipped: (PastCall & { problem: string })[]
  cards: { was: number; would: number }
  /** Damage in the logs. */
  problems: string[]
}

/** Puts a session's recorded calls through `decide` under other settings. */
export async function replay(session: FoundSession, settings: Settings, place: Place): Promise<Replayed> {
  const gate = new SimulatedGate(settings, new PastJournal(new Journal(place).entries()))
  const result: Replayed = { calls: 0, differences: [], skipped: [], cards: gate.cards, problems: [] }
  const report = (problem: string): void => void result.problems.push(problem)
  const recorded = new Map<string | undefined, RecordedCalls | undefined>()
  /** The calls that have had a card, and no decision yet. */
  const waiting = new Map<string, SimulatedCall>()

  async function callsBy(agent?: string): Promise<RecordedCalls | undefined> {
    if (!recorded.has(agent)) {
      const log = agent === undefined ? session.log : await session.relative(agent)
      // The root's damage is reported as its entries are read.
      recorded.set(
        agent,
        log && (await RecordedCalls.of(log, problem => agent && report(`subagent ${agent}: ${problem}`))),
      )
    }
    return recorded.get(agent)
  }

  /** A call is judged at its first entry: its card, if it had one. */
  async function begin(entry: CardEntry | DecisionEntry, time: number): Promise<SimulatedCall> {
    const { callId, agent, tool, summary, directory } = entry
    const was = entry.kind === 'card' ? 'ask' : entry.verdict
    const past = (): PastCall => ({ time, turn: gate.turn, callId, agent, tool, summary, was })
    const calls = await callsBy(agent)
    const found = await calls?.take(entry, time, directory === undefined ? place : { ...place, directory })
    const call = gate.begin(entry, time, found)
    result.calls++
    if (!found)
      result.skipped.push({
        ...past(),
        problem: calls ? "dsh's log lacks its arguments" : "its subagent's log is missing",
      })
    // Another plugin's ask stands, whatever we allow.
    const isOthersAsk = entry.kind === 'decision' && was === 'ask' && call.first?.verdict === 'allow'
    if (call.first && call.first.verdict !== was && !isOthersAsk) {
      result.differences.push({ ...past(), would: call.first.verdict, ...groundsOf(call.first) })
    }
    return call
  }

  async function readCall(entry: CardEntry | DecisionEntry, time: number): Promise<void> {
    const key = `${callKey(entry)}\n${entry.tool}\n${entry.summary}`
    const call = waiting.get(key) ?? (await begin(entry, time))
    if (entry.kind === 'card') {
      waiting.set(key, call)
      gate.card(call, entry, time)
    } else {
      waiting.delete(key)
      gate.end(call, entry, time)
    }
  }

  function read(event: SessionEvent): Promise<void> | undefined {
    const fact = factOf(event)
    if (fact?.kind === 'card' || fact?.kind === 'decision') return readCall(fact, event.time)
    const prompt = event.type === 'user/message' && !isSubagent(session.log) && promptOf(event.data)
    if (prompt) gate.prompt(prompt)
    if (fact?.kind === 'reopened') waiting.clear()
    if (fact?.kind === 'unreadable') report(en.unreadable(fact.problem))
    if (fact) gate.apply(fact)
    return undefined
  }

  for await (const events of session.log.read(report)) for (const event of events) await read(event)
  return result
}
