import { constants, zstdDecompressSync } from 'node:zlib'
import type { SessionEvent, SessionHeader } from '@deepseek-ai/dsh-session'

export type Report = (problem: string) => void
export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>

/** A stored session, of any log format. Formats differ in no event that we read, save those in `log-calls.ts`. */
export interface SessionLog {
  header: SessionHeader
  /** Its events, in batches. What is damaged is reported and skipped. */
  read(report: Report): AsyncIterable<SessionEvent[]> | Iterable<SessionEvent[]>
}

const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
/** Gives what it can of a frame that is cut short. Most frames hold one event, hence the small output chunk. */
const FRAME_OPTIONS = { info: true, finishFlush: constants.ZSTD_e_flush, chunkSize: 4096 }
const TORN_TAIL = 'the log ends in a torn write, which was skipped'

/** Opens a plain or zstd log. Undefined if it doesn't start with a session's header. */
export async function openLog(bytes: () => Bytes): Promise<SessionLog | undefined> {
  const read = (report: Report): AsyncGenerator<SessionEvent[]> => parse(decompress(bytes(), report), report)
  for await (const [first] of read(() => {})) {
    if (first) return (first.type as string) === 'session' ? { header: first as never, read } : undefined
  }
  return undefined
}

async function* parse(chunks: Bytes, report: Report): AsyncGenerator<SessionEvent[]> {
  const decoder = new TextDecoder()
  let number = 0
  let tail = ''
  const eventsOn = (line: string, problem?: string): SessionEvent | [] => {
    number++
    const event = eventOn(line)
    if (!event && line.trim() !== '') report(problem ?? `line ${number} of the log is damaged, and was skipped`)
    return event ?? []
  }
  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n')
    lines[0] = tail + lines[0]
    tail = lines.pop()!
    yield lines.flatMap(line => eventsOn(line))
  }
  yield [eventsOn(tail, TORN_TAIL)].flat()
}

function eventOn(line: string): SessionEvent | undefined {
  try {
    const row = JSON.parse(line)
    return row.type === 'session' || (typeof row.type === 'string' && row.data) ? row : undefined
  } catch {
    return undefined
  }
}

/** dsh appends one frame per write, and Node decompresses only one frame per call. */
async function* decompress(chunks: Bytes, report: Report): AsyncGenerator<Uint8Array> {
  let isZstd: boolean | undefined
  let pending = Buffer.alloc(0)
  let retryAt = 0

  function* wholeFrames(isLast: boolean): Generator<Buffer> {
    while (pending.length > 0) {
      const frame = firstFrame(pending)
      const length = frame?.length ?? pending.indexOf(ZSTD_MAGIC, 1)
      const reachesEnd = length < 0 || length === pending.length
      if (reachesEnd && !isLast) break
      if (!frame?.text.length) report(reachesEnd ? TORN_TAIL : 'a compressed block is damaged, and was skipped')
      else yield frame.text
      pending = pending.subarray(reachesEnd ? pending.length : length)
    }
    // Doubling keeps one huge frame from being tried anew for every chunk.
    retryAt = 2 * pending.length
  }

  for await (const chunk of chunks) {
    isZstd ??= ZSTD_MAGIC.equals(chunk.subarray(0, ZSTD_MAGIC.length))
    if (!isZstd) yield chunk
    else if ((pending = Buffer.concat([pending, chunk])).length >= retryAt) yield Buffer.concat([...wholeFrames(false)])
  }
  yield* wholeFrames(true)
}

function firstFrame(bytes: Buffer): { text: Buffer; length: number } | undefined {
  try {
    const result: unknown = zstdDecompressSync(bytes, FRAME_OPTIONS)
    const { buffer, engine } = result as { buffer: Buffer; engine: { bytesWritten: number } }
    return { text: buffer, length: engine.bytesWritten }
  } catch {
    return undefined
  }
}
