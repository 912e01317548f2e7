import { lstat } from 'node:fs/promises'
import { posix } from 'node:path'
import type { Git } from './git.ts'

/** Something that is in no commit. Several places may hold it, and it is lost when none does. */
export interface Content {
  what: 'changes' | 'untracked' | 'history' | 'stash'
  /** Where it was before the call, or a stash's title. */
  name: string
}

/** A path whose file or index entry differs from HEAD. */
export interface Slot {
  path: string
  file?: Content | undefined
  staged?: Content | undefined
  checkout?: string | undefined
  inHead?: boolean | undefined
  inIndex?: boolean | undefined
  ignored?: boolean | undefined
  isConflicted?: boolean
  /** The untracked folder that it is in. */
  folder?: string
  /** It stands for a repository's own folder, or for a folder too large to list. */
  isGitFolder?: boolean
  isUnlisted?: boolean
}

interface Status {
  changed: Slot[]
  untracked: { path: string; ignored: boolean; isFolder: boolean }[]
  submodules: string[]
}

/** Git matches each file against each path, and a command line is only so long. */
const MAX_PATHS = 50
/** More would keep dsh waiting. */
const MAX_ENTRIES = 20_000
/** In `ls-files -v -s`: a submodule (`H 160000 …`), or a file whose changes git was told to overlook (`h 100644 …`). */
const OVERLOOKED = /\0(?:. (160000)|[a-zS] \d+) [^\t]*\t([^\0]*)/g
/** Git writes one of these last, when it stops a merge, a rebase or a pick. */
const STOP_FILES = ['MERGE_HEAD', 'MERGE_MSG', 'REBASE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD']

export async function readStatus(git: Git, roots: string[], trackedOnly: boolean): Promise<Status> {
  const paths = ['--', ...(roots.length > MAX_PATHS ? [] : roots)]
  const [records, index] = await Promise.all([
    git.status(...(trackedOnly ? ['-uno'] : ['-unormal', '--ignored=matching']), ...paths),
    trackedOnly ? '' : git.text('--literal-pathspecs', 'ls-files', '-z', '-v', '-s', ...paths),
  ])
  if (records.length > MAX_ENTRIES) throw new RangeError('Too many changes to look through')
  const absolute = (path: string): string => posix.join(git.root, path.replace(/\/$/, ''))
  const status: Status = { changed: await changesIn(records, git), untracked: [], submodules: [] }
  for (const record of records.filter(each => /^[?!]/.test(each))) {
    status.untracked.push({
      path: absolute(record.slice(2)),
      ignored: record[0] === '!',
      isFolder: record.endsWith('/'),
    })
  }
  for (const [, isSubmodule, name] of `\0${index}`.matchAll(OVERLOOKED)) {
    const path = absolute(name!)
    if (isSubmodule) status.submodules.push(path)
    else status.changed.push({ path, checkout: git.root, inHead: true, inIndex: true, file: change(path) })
  }
  return status
}

const change = (name: string): Content => ({ what: 'changes', name })

/** Reads `1 <XY> <sub> <3 modes> <HEAD's id> <the index's id> <path>`, and `u …` for a conflict. */
async function changesIn(records: string[], git: Git): Promise<Slot[]> {
  const entries = records.filter(record => /^[1u]/.test(record)).map(record => record.split(' '))
  // What was only renamed, or given another mode, is still in HEAD.
  const committed = new Set(entries.map(fields => fields[6]))
  const stopped = entries.some(([, state]) => state![0] !== '.') ? await stoppedAt(git) : 0
  const stagedSince = stopped > 0 ? await stagedSinceStop(git) : undefined
  const slots: Slot[] = []
  for (const fields of entries) {
    const [kind, [inIndex, inTree] = '', , , , , , id] = fields
    const path = posix.join(git.root, fields.slice(kind === 'u' ? 10 : 8).join(' '))
    const isGits = kind === 'u' ? (await modifiedAt(path)) <= stopped : stagedSince?.has(path) === false
    const staged = kind === 'u' || isGits || '.D'.includes(inIndex!) || committed.has(id) ? undefined : change(path)
    const differs = kind === 'u' ? !isGits : inIndex === 'D' ? (await modifiedAt(path)) > 0 : !'.D'.includes(inTree!)
    const file = differs ? change(path) : inTree === '.' ? staged : undefined
    slots.push({
      path,
      checkout: git.root,
      staged,
      file,
      isConflicted: kind === 'u',
      inHead: inIndex !== 'A' && inTree !== 'A',
      inIndex: inIndex !== 'D',
    })
  }
  return slots
}

/** When git stopped for a conflict, or 0. What it staged or marked up by then, it can make again. */
export async function stoppedAt(git: Git): Promise<number> {
  const [folder] = await git.list('rev-parse', '--absolute-git-dir')
  const times = await Promise.all(STOP_FILES.map(name => modifiedAt(`${folder}/${name}`)))
  return Math.max(...times)
}

/** Git keeps what it merged as AUTO_MERGE. An older git doesn't, and then all that is staged may be the user's. */
const stagedSinceStop = (git: Git): Promise<Set<string> | undefined> =>
  git.list('diff-index', '-z', '--cached', '--name-only', '--ignore-submodules', 'AUTO_MERGE', '--').then(
    names => new Set(names.map(name => posix.join(git.root, name))),
    () => undefined,
  )

const modifiedAt = (path: string): Promise<number> =>
  lstat(path).then(
    stats => stats.mtimeMs,
    () => 0,
  )
