import { callEventOf } from '../../host/log-calls.ts'
import type { Report, SessionLog } from '../../store/log-file.ts'
import type { CardEntry } from '../../ledger/entry.ts'
import { analyze, type Analysis } from '../../rules/index.ts'
import type { Call, Place } from '../../analysis/types.ts'

export interface AnalyzedCall {
  call: Call
  analysis: Analysis
}

interface Recorded {
  tool: string
  call(): Call
  start: number
  end: number
}

/** The calls in one agent's log. Entries hold no arguments, so replay takes them from here. */
export class RecordedCalls {
  /** A model may use an id again, even within one step. */
  readonly #byId = new Map<string, Recorded[]>()

  static async of(log: SessionLog, report: Report): Promise<RecordedCalls> {
    const calls = new RecordedCalls()
    const running = new Map<string, Recorded[]>()
    for await (const events of log.read(report)) {
      for (const event of events) {
        if (event.type === 'step/start') running.clear()
        const found = callEventOf(event)
        if (found?.kind === 'start') {
          const recorded = { tool: found.tool, call: found.call, start: event.time, end: Infinity }
          listIn(calls.#byId, found.callId).push(recorded)
          listIn(running, found.callId).push(recorded)
        }
        const ended = found?.kind === 'end' && running.get(found.callId)?.shift()
        if (ended) ended.end = event.time
      }
    }
    return calls
  }

  /** The call that an entry is about: one with its id that was under way at the time. Each is given out once. */
  async take(
    entry: Pick<CardEntry, 'callId' | 'tool' | 'summary'>,
    time: number,
    place: Place,
  ): Promise<AnalyzedCall | undefined> {
    const calls = this.#byId.get(entry.callId) ?? []
    while (calls[0] && calls[0].end < time) calls.shift()
    const candidates: (AnalyzedCall & { at: number })[] = []
    for (const [at, recorded] of calls.entries()) {
      if (recorded.start > time) break
      if (recorded.tool !== entry.tool || recorded.end < time) continue
      const call = recorded.call()
      candidates.push({ at, call, analysis: await analyze(call, place) })
    }
    const taken =
      (candidates[1] && candidates.find(({ analysis }) => analysis.summary === entry.summary)) ?? candidates[0]
    if (taken) calls.splice(taken.at, 1)
    return taken
  }
}

function listIn(lists: Map<string, Recorded[]>, id: string): Recorded[] {
  if (!lists.has(id)) lists.set(id, [])
  return lists.get(id)!
}
