import { statSync } from 'node:fs'
import { localPlace } from '../../analysis/place.ts'
import { timeOf } from '../../audit/render.ts'
import { isSubagent } from '../../host/sessions.ts'
import { cli, type CliText } from '../../messages/en/cli.ts'
import type { SessionLog } from '../../store/log-file.ts'
import { openFile, openSession, sessionsFolder, storedFiles } from '../../store/log-store.ts'
import type { FoundSession, StoredFile } from '../../store/log-store.ts'
import { warn } from './terminal.ts'

const MOST_LISTED = 5

/** Finds a session by its file, its id or the start of its id. By default, it is the one that was written last. */
export async function findSession(wanted?: string, text: CliText = cli): Promise<FoundSession> {
  const isFile = wanted !== undefined && statSync(wanted, { throwIfNoEntry: false })?.isDirectory() === false
  return openSession(isFile ? wanted : (await findStored(wanted, text)).path, text.log)
}

async function findStored(wanted: string | undefined, text: CliText): Promise<StoredFile> {
  const folder = sessionsFolder(localPlace('.').dshHome)
  const files = storedFiles(folder, text.log)
  if (wanted === undefined) {
    const [newest] = await newestRoots(files, 1, text)
    if (!newest) throw new Error(text.noSessions(folder))
    return newest
  }
  const named = filesNamed(wanted, files)
  if (named.length === 1) return named[0]!
  if (named.length > 1) throw await withList(text.ambiguous(named.length, wanted), named, text)
  throw await withList(text.noSuchSession(wanted, folder), await newestRoots(files, MOST_LISTED, text), text)
}

function filesNamed(wanted: string, files: StoredFile[]): StoredFile[] {
  const exact = files.find(({ id }) => id === wanted)
  return exact ? [exact] : files.filter(({ id }) => id.startsWith(wanted) || id.startsWith(`session-${wanted}`))
}

/** A subagent's decisions are in its root's log, so its own is seldom the one wanted. */
async function newestRoots(files: StoredFile[], count: number, text: CliText): Promise<StoredFile[]> {
  const roots: StoredFile[] = []
  for (const file of files) {
    const log = await openIfReadable(file, text)
    if (!log) warn(text.warning(text.log.noHeader(file.path)))
    else if (!isSubagent(log) && roots.push(file) === count) break
  }
  return roots
}

async function withList(message: string, files: StoredFile[], text: CliText): Promise<Error> {
  const describe = async (file: StoredFile): Promise<string> =>
    `  ${file.id}  ${timeOf(file.modified)}  ${(await openIfReadable(file, text))?.header.cwd ?? ''}`
  const lines = await Promise.all(files.slice(0, MOST_LISTED).map(describe))
  return Object.assign(new Error(message), { hints: lines.length > 0 ? [text.recentSessions, ...lines] : [] })
}

function openIfReadable({ path }: StoredFile, text: CliText): Promise<SessionLog | undefined> {
  return openFile(path, text.log).catch(() => undefined)
}
