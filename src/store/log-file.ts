import type { SessionEvent, SessionHeader } from '@deepseek-ai/dsh-session'
import { inheritedCountIn, isEvent, isHeader, marksInheritance } from '../host/log-events.ts'
import type { LogText } from '../messages/en/cli.ts'
import { lastTextOf, type Gap } from './log-frames.ts'

export type Report = (problem: string) => void
type Chunks = AsyncIterable<Uint8Array | Gap>

/** A stored session, of any log format. Formats differ in no event that we read, save those in `log-calls.ts`. */
export interface SessionLog {
  header: SessionHeader
  /** Its events, in batches. What is damaged is reported and skipped. */
  read(report: Report): AsyncIterable<SessionEvent[]> | Iterable<SessionEvent[]>
}

const NEWLINE = 0x0a
const LONGEST_LINE_MB = 32
/** A file is given up once it has had this many more bad or blank lines than events. */
const MOST_WASTE = 1000

/** Undefined if the text doesn't start with a session's header. */
export async function openLog(chunks: () => Chunks, text: LogText): Promise<SessionLog | undefined> {
  for await (const lines of linesOf(chunks(), () => {}, text)) {
    if (lines.length === 0) continue
    // `trim` takes a byte order mark too.
    const header = parsed(lines.find(line => line.trim() !== '')?.trim())
    return isHeader(header) ? { header, read: report => eventsOf(chunks(), report, text) } : undefined
  }
  return undefined
}

/** The `seq` at which a session's own events start: a fork's log opens with a copy of its parent's. */
export async function firstOwnEvent(log: SessionLog): Promise<number> {
  const count = inheritedCountIn(log.header)
  if (count !== 'marked') return count
  let mark = 0
  for await (const events of log.read(() => {})) mark = events.findLast(marksInheritance)?.seq ?? mark
  return mark
}

/** When the log's last event happened, if its end alone tells. Copying or migrating a log changes its file's time. */
export function lastEventTime(file: string): number | undefined {
  try {
    const event = JSON.parse(lastTextOf(file).trimEnd().split('\n').at(-1)!)
    return isEvent(event) ? event.time : undefined
  } catch {
    return undefined
  }
}

async function* eventsOf(chunks: Chunks, report: Report, text: LogText): AsyncGenerator<SessionEvent[]> {
  let number = 0
  let waste = 0
  for await (const lines of linesOf(chunks, report, text)) {
    const events: SessionEvent[] = []
    for (const line of lines) {
      const event = parsed(line)
      number++
      if (isEvent(event)) {
        events.push(event)
        waste--
      } else if (++waste > MOST_WASTE) {
        yield events
        return report(text.givenUp(number))
      } else if (line.trim() !== '' && !isHeader(parsed(line.trim()))) report(text.damagedLine(number))
    }
    yield events
  }
}

/** A line that is too long, or that a gap cuts, is reported and comes out blank. */
async function* linesOf(chunks: Chunks, report: Report, text: LogText): AsyncGenerator<string[]> {
  let started: Uint8Array[] = []
  let length = 0
  for await (const chunk of chunks) {
    if (typeof chunk === 'string') {
      report(chunk === 'torn' ? text.torn : text.damagedBlock)
      ;[started, length] = [[], 0]
      yield ['']
      continue
    }
    const end = chunk.lastIndexOf(NEWLINE)
    if (end < 0) {
      length += chunk.length
      if (isTooLong(length)) started = []
      else started.push(chunk)
      continue
    }
    const lines = Buffer.concat([...started, chunk.subarray(0, end)])
      .toString()
      .split('\n')
    if (isTooLong(length)) {
      report(text.longLine(LONGEST_LINE_MB))
      lines[0] = ''
    }
    yield lines
    started = [chunk.subarray(end + 1)]
    length = chunk.length - end - 1
  }
  const last = Buffer.concat(started).toString().trim()
  if (parsed(last) !== undefined) yield [last]
  else if (isTooLong(length)) report(text.longLine(LONGEST_LINE_MB))
  else if (last !== '') report(text.torn)
}

function isTooLong(bytes: number): boolean {
  return bytes > LONGEST_LINE_MB * 2 ** 20
}

function parsed(line = ''): unknown {
  try {
    return JSON.parse(line)
  } catch {
    return undefined
  }
}
