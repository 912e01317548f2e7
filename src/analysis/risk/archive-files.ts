import { execFile } from 'node:child_process'
import { readFile, stat } from 'node:fs/promises'
import { promisify } from 'node:util'
import { crc32 } from 'node:zlib'
import type { Entry } from 'yauzl'
import type { Unpacking } from '../programs/program.ts'

export interface Archive {
  names: string[]
  /** Given the path that each name would land on, those that may hold something else than the archive does. */
  differing(landings: Map<string, string>): Promise<string[]>
}

const run = promisify(execFile)

/** Past this, files are taken to differ. */
const MAX_BYTES = 32 * 1024 * 1024
/** Past this, all of the archive is compared. */
const MAX_ARGUMENTS = 500

export const openArchive = (format: Unpacking['format'], file: string, signal: AbortSignal): Promise<Archive> =>
  format === 'zip' ? openZip(file, signal) : openTar(file, signal)

async function openZip(file: string, signal: AbortSignal): Promise<Archive> {
  const { openPromise } = await import('yauzl')
  const entries = new Map<string, Entry>()
  // Most programs write names in UTF-8 without saying so, and Windows PowerShell writes backslashes.
  for await (const entry of (await openPromise(file, { decodeStrings: false })).eachEntry()) {
    signal.throwIfAborted()
    entries.set(String(entry.fileName).replaceAll('\\', '/'), entry)
  }
  async function differing(landings: Map<string, string>): Promise<string[]> {
    const paths: string[] = []
    for (const [name, path] of landings) {
      const { uncompressedSize, crc32: sum } = entries.get(name)!
      const bytes = await contentOf([path], uncompressedSize, signal)
      if (!bytes || crc32(bytes) !== sum) paths.push(path)
    }
    return paths
  }
  return { names: [...entries.keys()], differing }
}

/** Only `tar` itself reads every compression that the call's `tar` does. */
async function openTar(file: string, signal: AbortSignal): Promise<Archive> {
  // In an ASCII locale it would escape names.
  const env = { ...process.env, TAR_OPTIONS: undefined, LC_ALL: 'C.UTF-8' }
  const tar = async (...args: string[]): Promise<Buffer> =>
    (await run('tar', args, { env, signal, maxBuffer: MAX_BYTES, windowsHide: true, encoding: 'buffer' })).stdout
  async function differing(landings: Map<string, string>): Promise<string[]> {
    const paths = [...landings.values()]
    if (paths.length === 0) return []
    const packed = await tar('-xOf', file, '--', ...(paths.length > MAX_ARGUMENTS ? [] : landings.keys()))
    return (await contentOf(paths, packed.length, signal))?.equals(packed) ? [] : paths
  }
  return { names: String(await tar('-tf', file)).split(/\r?\n/), differing }
}

/** The files end to end, if they come to just this size. */
async function contentOf(paths: string[], size: number, signal: AbortSignal): Promise<Buffer | undefined> {
  const stats = await Promise.all(paths.map(path => stat(path)))
  const total = stats.reduce((sum, each) => sum + (each.isFile() ? each.size : NaN), 0)
  if (total !== size || size > MAX_BYTES) return undefined
  const contents: Buffer[] = []
  for (const path of paths) contents.push(await readFile(path, { signal }))
  return Buffer.concat(contents)
}
