import { below, slashed } from '../analysis/paths.ts'
import { localPlace } from '../analysis/place.ts'
import type { LogText } from '../messages/en/cli.ts'
import { lastEventTime, type Report } from './log-file.ts'
import { openSession, sessionsFolder, storedFiles, type FoundSession } from './log-store.ts'

export interface Search {
  dshHome: string
  /** Only the sessions in which something has happened since then. */
  since?: number
  /** Only the sessions in this folder, below it, or elsewhere in its repository. */
  workspace?: string
  text: LogText
  warn: Report
  progress?(done: number, total: number): void
}

/** Visits the stored sessions that match, the last written last. A log that can't be read is a warning. */
export async function eachSession(
  { dshHome, since, workspace, text, warn, progress }: Search,
  visit: (session: FoundSession, report: Report) => Promise<void>,
): Promise<void> {
  const files = storedFiles(sessionsFolder(dshHome), text)
  const isInside = inWorkspace(workspace)
  for (const [done, { id, path }] of files.toReversed().entries()) {
    progress?.(done, files.length)
    if (since !== undefined && (lastEventTime(path) ?? since) < since) continue
    const session = await openSession(path, text, files).catch((error: Error) => warn(error.message))
    if (session && isInside(session.log.header.cwd)) await visit(session, problem => warn(`${id}: ${problem}`))
  }
}

/** Tells whether a folder is in `workspace` or shares its repository. With none, every folder is. */
export function inWorkspace(workspace: string | undefined): (folder?: string) => boolean {
  if (workspace === undefined) return () => true
  const wanted = localPlace(workspace)
  const known = new Map<string, boolean>()
  const isInside = (folder: string): boolean => {
    const place = localPlace(folder)
    const rest = below(wanted.workspace, slashed(place.workspace, place), place)
    return rest !== undefined || place.repository === wanted.repository
  }
  return folder => {
    if (folder === undefined) return false
    if (!known.has(folder)) known.set(folder, isInside(folder))
    return known.get(folder)!
  }
}
