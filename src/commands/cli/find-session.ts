import { statSync } from 'node:fs'
import { isSubagent } from '../../host/sessions.ts'
import { openFile, openSession, sessionsFolder, storedFiles } from '../../store/log-store.ts'
import type { FoundSession, StoredFile } from '../../store/log-store.ts'
import { localPlace } from '../../rules/index.ts'
import { clockOf, dayOf } from '../../audit/render.ts'

const MOST_LISTED = 5

/** Finds a session by its file, its id or the start of its id. By default, it is the one that was written last. */
export async function findSession(wanted?: string): Promise<FoundSession> {
  const isFile = wanted !== undefined && statSync(wanted, { throwIfNoEntry: false })?.isDirectory() === false
  const path = isFile ? wanted : (await findStored(wanted)).path
  const found = await openSession(path).catch((error: Error) => {
    throw new Error(`${path} can't be read: ${error.message}`)
  })
  if (!found) throw new Error(`${path} is neither a dsh session log nor an export of one: it has no session header`)
  return found
}

async function findStored(wanted?: string): Promise<StoredFile> {
  const folder = sessionsFolder(localPlace('.').dshHome)
  const files = storedFiles(folder)
  const [found, ...others] = wanted === undefined ? await newestRoots(files, 1) : filesNamed(wanted, files)
  if (found && others.length === 0) return found
  if (found)
    throw await withList(`${others.length + 1} sessions start with "${wanted}"; give more of the id`, [
      found,
      ...others,
    ])
  if (wanted === undefined) throw new Error(`there is no session in ${folder}; set DSH_HOME, or name a log file`)
  throw await withList(
    `"${wanted}" is neither a file nor a session in ${folder}`,
    await newestRoots(files, MOST_LISTED),
  )
}

function filesNamed(wanted: string, files: StoredFile[]): StoredFile[] {
  const exact = files.find(({ id }) => id === wanted)
  return exact ? [exact] : files.filter(({ id }) => id.startsWith(wanted) || id.startsWith(`session-${wanted}`))
}

/** A subagent's decisions are in its root's log, so its own is seldom the one wanted. */
async function newestRoots(files: StoredFile[], count: number): Promise<StoredFile[]> {
  const roots: StoredFile[] = []
  for (const file of files) {
    const log = await openFile(file.path)
    if (log && !isSubagent(log) && roots.push(file) === count) break
  }
  return roots
}

async function withList(message: string, files: StoredFile[]): Promise<Error> {
  const describe = async ({ id, path, modified }: StoredFile): Promise<string> =>
    `  ${id}  ${dayOf(modified)} ${clockOf(modified)}  ${(await openFile(path))?.header.cwd ?? ''}`
  const lines = await Promise.all(files.slice(0, MOST_LISTED).map(describe))
  return Object.assign(new Error(message), { hints: lines.length > 0 ? ['Recent sessions:', ...lines] : [] })
}
