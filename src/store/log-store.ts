import { createReadStream, globSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { openLog, type SessionLog } from './log-file.ts'

/** A session's log, and the way to those of its subagents. */
export interface FoundSession {
  log: SessionLog
  relative(id: string): Promise<SessionLog | undefined>
}

export interface StoredFile {
  /** Its folder's name, which is the session's id. */
  id: string
  path: string
  modified: number
}

/** Format 0 has no version in its name. */
const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/
/** Node frees a frame's decompressor only between reads, so larger ones cost memory and save no time. */
const READ_SIZE = 8192

export function sessionsFolder(dshHome: string): string {
  return join(dshHome, 'sessions')
}

/** The logs in dsh's store, the last written first. */
export function storedFiles(folder: string): StoredFile[] {
  return filesAt(folder, ['*/*'])
}

export function openFile(path: string): Promise<SessionLog | undefined> {
  return openLog(() => createReadStream(path, { highWaterMark: READ_SIZE }))
}

/** Opens a log file or dsh's export ZIP. Undefined if it is neither. */
export async function openSession(path: string): Promise<FoundSession | undefined> {
  if (/\.zip$/i.test(path)) return openExport(path)
  const log = await openFile(path)
  let nearby: StoredFile[] | undefined
  const relative = async (id: string): Promise<SessionLog | undefined> => {
    // In an unpacked export, beside it in the store, or in the store's folder for another directory.
    nearby ??= filesAt(dirname(path), ['subagents/*', '../*', '../../--*/*'])
    const file = nearby.find(candidate => candidate.id === id)
    return file && openFile(file.path)
  }
  return log && { log, relative }
}

async function openExport(path: string): Promise<FoundSession | undefined> {
  const { unzipSync } = await import('fflate')
  const files = unzipSync(readFileSync(path), { filter: ({ name }) => LOG_NAME.test(basename(name)) })
  const open = async (isWanted: (name: string) => boolean): Promise<SessionLog | undefined> => {
    const name = Object.keys(files).find(isWanted)
    return name === undefined ? undefined : openLog(() => slices(files[name]!))
  }
  const log = await open(name => !name.includes('subagents/'))
  return log && { log, relative: id => open(name => name.includes(`subagents/${id}/`)) }
}

/** So that a large log is never one string. */
function* slices(bytes: Uint8Array, size = 1 << 16): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size)
}

/** A migrated session keeps its older files, frozen, beside the current one. */
function filesAt(cwd: string, folders: string[]): StoredFile[] {
  const formatOf = (path: string): number => Number(LOG_NAME.exec(basename(path))?.[1] ?? 0)
  const paths = globSync(
    folders.map(folder => `${folder}/session*.jsonl*`),
    { cwd },
  )
    .filter(path => LOG_NAME.test(basename(path)))
    .map(path => join(cwd, path))
    .toSorted((left, right) => formatOf(left) - formatOf(right))
  const current = new Map(paths.map(path => [dirname(path), path]))
  return [...current]
    .map(([folder, path]) => ({ id: unescaped(basename(folder)), path, modified: statSync(path).mtimeMs }))
    .toSorted((left, right) => right.modified - left.modified)
}

function unescaped(folderName: string): string {
  return folderName.replace(/~([\dA-F]{4})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
}
