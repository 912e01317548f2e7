import { posix } from 'node:path'
import type { Analysis } from '../facts.ts'
import type { CommandPart, FilePart, Location } from '../parts.ts'
import { below } from '../paths.ts'
import type { Invocation } from '../programs/invocation.ts'
import type { Place } from '../types.ts'
import { actionsOn, entryOf, hasName, ONE_FILE } from './targets.ts'
import type { Action } from './targets.ts'

/** What a command such as `cp`, `mv` or `rsync` takes from where, and what that lands on. */
export function transfersOf({ invocation, files }: CommandPart, analysis: Analysis): Action[] {
  const { place } = analysis
  const does = invocation.program.files === 'move' || invocation.has('--remove-source-files') ? 'move' : 'copy'
  const sources = files.filter(file => file.access === 'read')
  const inFolder = files.filter(file => file.access === 'write' && file.word.within)
  const destination = files.find(file => file.access === 'write' && !file.word.within)
  // As with `mv notes.md /dev/null`.
  if (!destination) return does === 'move' ? sources.flatMap(file => actionsOn('remove', file, analysis, ONE_FILE)) : []
  if ([destination, ...sources].some(file => file.unlisted.length > 0)) {
    return (inFolder.length > 0 ? inFolder : [destination]).flatMap(file =>
      actionsOn('replace', file, analysis, ONE_FILE),
    )
  }
  return sources.flatMap(source =>
    pairsOf(source, destination).flatMap(([from, to]) => {
      let root = does === 'move' ? entryOf(to, destination, place) : to.real
      if (invocation.identity.family === 'rename-item')
        root = posix.join(posix.dirname(from.real), posix.basename(to.path))
      else if ((to.is === 'folder' || inFolder.length > 0) && !fillsFolder(invocation, source))
        root = posix.join(to.real, posix.basename(from.path))
      return transfer(does, entryOf(from, source, place), root, invocation, place)
    }),
  )
}

/** In a loop such as `mv "$f" "${f%.js}.ts"`, each source has a destination of its own. */
function pairsOf(source: FilePart, destination: FilePart): [from: Location, to: Location][] {
  const [froms = [], tos = []] = [source, destination].map(file => file.locations.filter(({ is }) => is !== 'pattern'))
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
