import { existsSync, globSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Entry } from 'yauzl'
import type { LogText } from '../messages/en/cli.ts'
import { openLog, type SessionLog } from './log-file.ts'
import { textOf } from './log-frames.ts'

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

/** As in `session.v4.jsonl.zstd`. Format 0 has no version in its name. */
const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/

export function sessionsFolder(dshHome: string): string {
  return join(dshHome, 'sessions')
}

/** The logs in dsh's store, the last written first. */
export function storedFiles(folder: string, text: LogText): StoredFile[] {
  refuseDatabase(folder, text)
  return filesAt(folder, ['*/*'])
}

export function openFile(path: string, text: LogText): Promise<SessionLog | undefined> {
  return openLog(() => textOf(path), text)
}

/** Opens a log file or dsh's export ZIP. Its subagents' logs are sought in `store`, or else around it. */
export async function openSession(path: string, text: LogText, store?: StoredFile[]): Promise<FoundSession> {
  refuseDatabase(join(path, '../../..'), text)
  const opening = /\.zip$/i.test(path) ? openExport(path, text) : openWithRelatives(path, text, store)
  const found = await opening.catch((error: Error) => {
    throw new Error(text.unreadableFile(path, error.message))
  })
  if (!found) throw new Error(text.noHeader(path))
  return found
}

/** dsh's SQLite store imports the logs and leaves them frozen, so they would give a stale audit. */
function refuseDatabase(folder: string, text: LogText): void {
  const database = join(folder, '.segments', 'sessions.sqlite')
  if (existsSync(database)) throw new Error(text.database(database))
}

async function openWithRelatives(
  path: string,
  text: LogText,
  nearby?: StoredFile[],
): Promise<FoundSession | undefined> {
  const log = await openFile(path, text)
  const relative = async (id: string): Promise<SessionLog | undefined> => {
    // In an unpacked export, beside it in the store, or in the store's folder for another directory.
    nearby ??= filesAt(dirname(path), ['subagents/*', '../*', '../../--*/*'])
    const file = nearby.find(candidate => candidate.id === id)
    return file && openFile(file.path, text)
  }
  return log && { log, relative }
}

async function openExport(path: string, text: LogText): Promise<FoundSession | undefined> {
  const { openPromise } = await import('yauzl')
  const zip = await openPromise(path, { autoClose: false })
  const logs: Entry[] = []
  for await (const entry of zip.eachEntry()) if (LOG_NAME.test(basename(entry.fileName))) logs.push(entry)
  const open = async (isWanted: (name: string) => boolean): Promise<SessionLog | undefined> => {
    const entry = logs.find(({ fileName }) => isWanted(fileName))
    async function* chunks(): AsyncGenerator<Uint8Array> {
      if (entry) yield* await zip.openReadStreamPromise(entry)
    }
    return openLog(chunks, text)
  }
  const log = await open(name => !name.includes('subagents/'))
  return log && { log, relative: id => open(name => name.includes(`subagents/${id}/`)) }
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
  const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
  return [...current]
    .map(([folder, path]) => ({ id: unescaped(basename(folder)), path, modified: modified(path) }))
    .toSorted((left, right) => right.modified - left.modified)
}

/** dsh writes a character that a file's name can't hold as its code: `~002F` is a slash. */
function unescaped(folderName: string): string {
  return folderName.replace(/~([\dA-F]{4})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
}
