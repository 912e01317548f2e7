import { posix } from 'node:path'
import type { Analysis } from '../facts.ts'
import type { CommandPart, FilePart, Location } from '../parts.ts'
import { below } from '../paths.ts'
import type { Invocation } from '../programs/invocation.ts'
import { isSpread } from '../shell/variables.ts'
import type { Place } from '../types.ts'
import { isDisposable } from './disposable.ts'
import { actionsOn, entryOf, hasName, ONE_FILE } from './targets.ts'
import type { Action } from './targets.ts'
import { holds, inProject } from './zones.ts'

/** What a command such as `cp`, `mv` or `rsync` takes from where, and what that lands on. With `keeps`, it spares that. */
export function transfersOf(command: CommandPart, keeps: boolean, analysis: Analysis): Action[] {
  const { invocation, files } = command
  const { family } = invocation.identity
  const { place } = analysis
  const overwrites = !keeps && family !== 'rename-item' && (family !== 'move-item' || invocation.has('-force'))
  const does = invocation.program.files === 'move' || invocation.has('--remove-source-files') ? 'move' : 'copy'
  const sources = files.filter(file => file.access === 'read')
  const inFolder = files.filter(file => file.access === 'write' && file.word.within)
  const destination = files.find(file => file.access === 'write' && !file.word.within)
  const spread = invocation.operands.find(isSpread)
  if (spread && !destination && !keeps) return [{ does: 'unresolved', word: spread.value }]
  // As with `mv notes.md /dev/null`.
  if (!destination) return does === 'move' ? sources.flatMap(file => actionsOn('remove', file, analysis, ONE_FILE)) : []
  // As with `cp /dev/null notes.md`.
  const isVague = sources.length === 0 || [destination, ...sources].some(file => file.unlisted.length > 0)
  const landings = isVague && overwrites ? (inFolder.length > 0 ? inFolder : [destination]) : []
  const vague = landings.flatMap(file => actionsOn('replace', file, analysis, ONE_FILE))
  const takesFolder = sources.length > 1 || /[\\/]$/.test(destination.word.value) || sources[0]?.word.kind === 'glob'
  const known = sources.flatMap(source =>
    pairsOf(source, destination).flatMap(([from, to]) => {
      const isFolder =
        to.is === 'folder' || (to.is === 'missing' && (takesFolder || willBeFolder(to.real, command, analysis)))
      let root = does === 'move' ? entryOf(to, destination, place) : to.real
      if (family === 'rename-item') root = posix.join(posix.dirname(from.real), posix.basename(to.path))
      else if (isFolder && !fillsFolder(invocation, source)) root = posix.join(to.real, posix.basename(from.path))
      return overwrites || place.kindOf?.(root) === 'missing'
        ? transfer(does, entryOf(from, source, place), root, invocation, place)
        : []
    }),
  )
  // As with `cp -r "$TMPDIR"/clone/* .`, where only the call itself will make the folder.
  const unmade = sources
    .flatMap(({ locations }) =>
      locations.flatMap(({ real, certain }) => (certain && real.endsWith('/*') ? posix.dirname(real) : [])),
    )
    .filter(
      folder => overwrites && place.kindOf?.(folder) === 'missing' && !isDisposable(inProject(folder, place) ?? ''),
    )
    .flatMap(folder =>
      destination.locations.flatMap(to => (to.certain ? transfer(does, folder, to.real, invocation, place) : [])),
    )
  return [...vague, ...known, ...unmade]
}

/** Whether an earlier command makes a folder there, as `mkdir` or the copy of a folder does. */
function willBeFolder(path: string, command: CommandPart, { parts, place }: Analysis): boolean {
  return parts.slice(0, parts.indexOf(command)).some(part => {
    if (part.kind !== 'command') return false
    const makesFolder =
      /^(mkdir|new-item)$/.test(part.invocation.identity.family) || part.files[0]?.locations[0]?.is === 'folder'
    const written = part.files.filter(({ access, word }) => access === 'write' && !word.within)
    return makesFolder && written.some(({ locations }) => locations.some(({ real }) => holds(path, real, place)))
  })
}

/** In a loop such as `mv "$f" "${f%.js}.ts"`, each source has a destination of its own. */
function pairsOf(source: FilePart, destination: FilePart): [from: Location, to: Location][] {
  const [froms = [], tos = []] = [source, destination].map(file =>
    file.locations.filter(({ is, certain }) => certain && is !== 'pattern'),
  )
  return froms.flatMap((from, at) =>
    (froms.length === tos.length ? [tos[at]!] : tos).map((to): [Location, Location] => [from, to]),
  )
}

/** `cp -r a/. b` and `rsync -a a/ b` put what is in `a` straight into `b`. */
const fillsFolder = (invocation: Invocation, { word }: FilePart): boolean =>
  invocation.has('-T') ||
  /(^|\/)\.$/.test(word.value) ||
  (invocation.identity.family === 'rsync' && word.value.endsWith('/'))

function transfer(does: 'copy' | 'move', from: string, root: string, invocation: Invocation, place: Place): Action[] {
  const excluded = invocation.valuesOf('--exclude').map(({ value }) => posix.basename(value))
  const relative = (path: string): string => below(root, path, place) ?? ''
  const takes = (path: string): boolean => !hasName(relative(path), excluded)
  const own: Action = { does, from, target: { root, takes } }
  if (!invocation.flags.some(({ name }) => name.startsWith('--del'))) return [own]
  // `rsync --delete` also removes what the source lacks.
  const isExtra = (path: string): boolean =>
    takes(path) && place.kindOf?.(posix.join(from, relative(path))) === 'missing'
  return [{ does: 'remove', target: { root, takes: isExtra } }, own]
}
