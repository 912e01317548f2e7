import { closeSync, createReadStream, fstatSync, openSync, readSync } from 'node:fs'
import { pipeline } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { createZstdDecompress, zstdDecompressSync } from 'node:zlib'

/** Stands in the text where compressed bytes had to be skipped. */
export type Gap = 'damaged' | 'torn'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const WINDOW = 1 << 16
/** Node frees decompressors only between turns of its event loop. */
const FRAMES_PER_TURN = 32
/** Most frames hold an event or two. One that expands past the limit is streamed instead. */
const SMALL_FRAME = { info: true, chunkSize: 2048, maxOutputLength: 1 << 20 }

const window = Buffer.alloc(WINDOW + 1)

/** The text of a plain or zstd log. dsh appends one frame per write, and Node decompresses one frame per call. */
export async function* textOf(file: string): AsyncGenerator<Uint8Array | Gap> {
  const fd = openSync(file, 'r')
  try {
    if (!MAGIC.equals(bytesAt(fd, 0).subarray(0, MAGIC.length))) return yield* createReadStream(file)
    const { size } = fstatSync(fd)
    for (let start = 0; start < size;) {
      // The header comes alone, since it is often all that is wanted.
      const { text, length } = smallFrames(bytesAt(fd, start), start === 0 ? 1 : FRAMES_PER_TURN)
      yield text
      start = length > 0 ? start + length : yield* otherFrame(file, fd, start, size)
      await setImmediate()
    }
  } finally {
    closeSync(fd)
  }
}

/** The end of a log's text, if that can be had without reading the rest. */
export function lastTextOf(file: string): string {
  const fd = openSync(file, 'r')
  try {
    const tail = bytesAt(fd, Math.max(0, fstatSync(fd).size - WINDOW))
    const start = tail.lastIndexOf(MAGIC)
    return (start < 0 ? tail.subarray(0, -1) : smallFrames(tail.subarray(start), 1).text).toString()
  } finally {
    closeSync(fd)
  }
}

/** They last until the next read, and end in a spare byte, which only a frame that is cut short would consume. */
function bytesAt(fd: number, position: number): Buffer {
  const length = readSync(fd, window, 0, WINDOW, position)
  window[length] = 0
  return window.subarray(0, length + 1)
}

/** Stops at a frame that is large, damaged or cut short. */
function smallFrames(bytes: Buffer, most: number): { text: Buffer; length: number } {
  const texts: Buffer[] = []
  let length = 0
  while (texts.length < most && length < bytes.length - 1) {
    const frame = firstFrame(bytes.subarray(length))
    if (!frame || length + frame.engine.bytesWritten === bytes.length) break
    texts.push(frame.buffer)
    length += frame.engine.bytesWritten
  }
  return { text: Buffer.concat(texts), length }
}

function firstFrame(bytes: Buffer): { buffer: Buffer; engine: { bytesWritten: number } } | undefined {
  try {
    return zstdDecompressSync(bytes, SMALL_FRAME) as never
  } catch {
    return undefined
  }
}

/** Gives what it can of the frame, and returns where the next one starts. */
async function* otherFrame(
  file: string,
  fd: number,
  start: number,
  size: number,
): AsyncGenerator<Buffer | Gap, number> {
  const frame = createZstdDecompress({ chunkSize: WINDOW })
  let isWhole = false
  try {
    for await (const text of pipeline(createReadStream(file, { start }), frame, () => {})) {
      yield text
      isWhole = true
    }
  } catch {
    isWhole = false
  }
  const next = nextFrame(fd, start + (isWhole ? frame.bytesWritten : 1), size)
  if (!isWhole || next > start + frame.bytesWritten) yield next === size ? 'torn' : 'damaged'
  return next
}

function nextFrame(fd: number, from: number, size: number): number {
  for (let start = from; start < size; start += WINDOW - MAGIC.length) {
    const found = bytesAt(fd, start).indexOf(MAGIC)
    if (found >= 0) return start + found
  }
  return size
}
