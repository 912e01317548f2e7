import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { analyze, type Analysis } from '../../analysis/analyze.ts'
import type { Call, Place } from '../../analysis/types.ts'
import { callEventOf } from '../../host/log-calls.ts'
import type { CardEntry } from '../../ledger/entry.ts'
import type { SessionLog } from '../../store/log-file.ts'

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

  static async of(log: SessionLog, report: (problem: string) => void): Promise<RecordedCalls> {
    const calls = new RecordedCalls()
    for await (const events of log.read(report)) for (const event of events) calls.note(event)
    return calls
  }

  note(event: SessionEvent): void {
    const found = callEventOf(event)
    if (!found) return
    const calls = this.#byId.get(found.callId) ?? []
    if (found.kind === 'start') this.#byId.set(found.callId, [...calls, { ...found, start: event.time, end: Infinity }])
    else Object.assign(calls.find(({ end }) => end === Infinity) ?? {}, { end: event.time })
  }

  /** The call that an entry is about: one with its id that had started by then. Each is given out once; with no `place` it is dropped. */
  async take(
    entry: Pick<CardEntry, 'callId' | 'tool' | 'summary'>,
    time: number,
    place?: Place,
  ): Promise<Analysis | undefined> {
    const calls = this.#byId.get(entry.callId) ?? []
    const started = calls.filter(({ tool, start }) => tool === entry.tool && start <= time)
    // A call that another plugin denied gets its entry just after its result.
    const running = started.filter(({ end }) => end >= time)
    const candidates = running.length > 0 ? running : started.slice(-1)
    const analyses = place ? await Promise.all(candidates.map(({ call }) => analyze(call(), place))) : []
    const at = Math.max(
      0,
      analyses.findIndex(({ summary }) => summary === entry.summary),
    )
    const rest = calls.filter(call => call !== candidates[at] && call.end >= time)
    if (rest.length > 0) this.#byId.set(entry.callId, rest)
    else this.#byId.delete(entry.callId)
    return analyses[at]
  }
}
