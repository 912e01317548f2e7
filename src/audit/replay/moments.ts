import type { Place } from '../../analysis/types.ts'
import { findRisks } from '../../analysis/risk/index.ts'
import { factOf, promptOf } from '../../host/events.ts'
import type { Prompt } from '../../ledger/budget.ts'
import type { Request } from '../../ledger/call.ts'
import type { BlockedEntry, CardEntry, DecisionEntry, Fact } from '../../ledger/entry.ts'
import type { Grants } from '../../ledger/state.ts'
import { Workspace } from '../../store/workspace.ts'
import type { FoundSession } from '../../store/log-store.ts'
import { PastJournal } from './past-journal.ts'
import { RecordedCalls } from './recorded-calls.ts'

/** One thing that happened in a past session, ready for the engine. */
export type Moment =
  | { kind: 'prompt'; prompt: Prompt }
  | { kind: 'fact'; fact: Fact }
  | { kind: 'blocked'; key: string; cause: BlockedEntry['cause'] }
  | {
      kind: 'call'
      /** The same for all of one call's entries. */
      key: string
      entry: CardEntry | DecisionEntry
      isFirst: boolean
      time: number
      turn: number
      /** The workspace's grants as they stood. */
      workspace: Grants
      request?: Request
      /** Why there is no request. */
      missing?: 'arguments' | 'log'
    }

/** Reads a root session, and analyses each call once, however many what-if ledgers take it. */
export async function* momentsOf(
  session: FoundSession,
  place: Place,
  report: (problem: string) => void,
): AsyncGenerator<Moment> {
  const journal = new PastJournal(new Workspace(place).entries())
  const own = new RecordedCalls()
  const subagents = new Map<string, RecordedCalls | undefined>()
  /** The calls that have had a card, and no decision yet. */
  const waiting = new Map<string, Request | undefined>()
  let turn = 0

  async function callsBy(agent: string | undefined): Promise<RecordedCalls | undefined> {
    if (agent === undefined) return own
    if (!subagents.has(agent)) {
      const log = await session.relative(agent)
      subagents.set(agent, log && (await RecordedCalls.of(log, problem => report(`${agent}: ${problem}`))))
    }
    return subagents.get(agent)
  }

  async function callMoment(entry: CardEntry | DecisionEntry, time: number): Promise<Moment> {
    const { callId, agent, tool, directory } = entry
    const key = [agent, callId, tool].join('\n')
    const isFirst = !waiting.has(key)
    const calls = await callsBy(agent)
    const analysis = isFirst ? await calls?.take(entry, time, { ...place, directory }) : waiting.get(key)?.analysis
    const othersAsk = isFirst && entry.kind === 'decision' && entry.by === 'other' ? {} : undefined
    const request = analysis && {
      callId,
      agent,
      analysis,
      othersAsk,
      risks: entry.risks ?? (await findRisks(analysis, { created: [] })),
    }
    if (entry.kind === 'card') waiting.set(key, request)
    else waiting.delete(key)
    const workspace = journal.at(time, entry.kind === 'decision' ? entry.grants : [])
    return {
      kind: 'call',
      key,
      entry,
      isFirst,
      time,
      turn,
      workspace,
      request,
      missing: request ? undefined : calls ? 'arguments' : 'log',
    }
  }

  for await (const events of session.log.read(report)) {
    for (const event of events) {
      own.note(event)
      const prompt = event.type === 'user/message' && promptOf(event.data)
      if (prompt) yield { kind: 'prompt', prompt }
      const fact = factOf(event)
      if (fact?.kind === 'turn') turn = fact.turn
      if (fact?.kind === 'reopened') waiting.clear()
      if (fact?.kind === 'card' || fact?.kind === 'decision') yield await callMoment(fact, event.time)
      else if (fact?.kind === 'blocked')
        yield { kind: 'blocked', key: `${fact.agent}\n${fact.callId}`, cause: fact.cause }
      else if (fact) yield { kind: 'fact', fact }
    }
  }
}
