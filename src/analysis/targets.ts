import { posix } from 'node:path'
import type { Analysis } from './facts.ts'
import { isWritten } from './locations.ts'
import type { CommandPart, FilePart, Location, Part } from './parts.ts'
import { below, native } from './paths.ts'
import { isCheck } from './programs/checks.ts'
import type { Place } from './types.ts'

type Targets = Pick<Analysis, 'targets' | 'creates' | 'hasUnknownTargets' | 'changesMore'>

const isTarget = ({ certain, candidate, is }: Location): boolean => certain && !candidate && is !== 'pattern'

const isVague = ({ locations, unlisted }: FilePart): boolean =>
  unlisted.length > 0 || locations.some(({ certain, candidate }) => !certain || candidate)

/** The files that a call changes, and whether they are all that it changes. */
export function targetsOf(parts: Part[], files: FilePart[], place: Place): Targets {
  const written = files.filter(isWritten)
  const doesMore = parts.some(
    part => part.role === 'change' && part.kind !== 'file' && !(part.kind === 'command' && isAccountedFor(part, place)),
  )
  if (written.length === 0) return { targets: [], creates: [], hasUnknownTargets: false, changesMore: doesMore }
  // A folder that files are copied into is not itself a target.
  const receivers = new Set(
    written.flatMap(file => (file.word.within ? file.locations.map(({ real }) => posix.dirname(real)) : [])),
  )
  const targets = written.flatMap(file => file.locations.filter(each => isTarget(each) && !receivers.has(each.real)))
  const notNew = new Set(parts.flatMap(notCreatedBy).flatMap(file => file.locations))
  const paths = (locations: Location[]): string[] => [...new Set(locations.map(({ real }) => native(real, place)))]
  const hasUnknownTargets = written.some(isVague)
  return {
    targets: paths(targets),
    creates: paths(targets.filter(location => location.is === 'missing' && !notNew.has(location))),
    hasUnknownTargets,
    changesMore: hasUnknownTargets || doesMore,
  }
}

/** What is moved to a new name is not new, and a new folder may come to hold anything. */
function notCreatedBy(part: Part): FilePart[] {
  if (part.kind === 'file') return part.moved || part.access === 'remove' ? [part] : []
  if (part.kind !== 'command') return []
  return part.invocation.identity.family === 'mkdir' || part.files.some(file => file.access === 'remove')
    ? part.files
    : []
}

function isAccountedFor(command: CommandPart, place: Place): boolean {
  const { invocation, opaque, hidden, directory, folders, files } = command
  if (opaque || hidden !== undefined) return false
  if (isCheck(invocation)) {
    return (
      directory.known && folders.every(folder => place.roots.some(root => below(root, folder, place) !== undefined))
    )
  }
  // `git restore a` and `curl -o a` name their files too, but a subcommand or a server may do more.
  return (
    invocation.identity.origin === 'known' &&
    invocation.subcommands.length === 0 &&
    changesOnlyFiles(command) &&
    files.some(isWritten)
  )
}

/** `sed -i` and its like find their files in their arguments. */
const changesOnlyFiles = ({ invocation: { program }, finding }: CommandPart): boolean =>
  (program.files !== undefined && program.files !== 'none' && program.files !== 'read') ||
  (program.content !== 'sent' && Boolean(finding?.writes?.length || finding?.removes?.length))
