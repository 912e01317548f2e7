import { posix } from 'node:path'
import type { Analysis } from '../facts.ts'
import type { Area, CommandPart, FilePart, Location, Part } from '../parts.ts'
import { below, folded, real, resolve } from '../paths.ts'
import { FED } from '../programs/files.ts'
import { findCheckout, type Checkout } from '../repository.ts'
import { literal } from '../shell/steps.ts'
import type { Standing } from '../shell/steps.ts'
import type { Place } from '../types.ts'
import { matchesWildcard } from '../wildcard.ts'
import { isDisposable } from './disposable.ts'
import { Find } from './find.ts'

/** A file, or a folder with all or some of what is below it. */
export interface Target {
  root: string
  takes?: ((path: string) => boolean) | undefined
  /** The call spells it out, with no glob or search. */
  isNamed?: boolean
  /** Only the folder and the end of the name are known, as in `logs/$name.txt`. */
  isVague?: boolean
  /** It picks by a name such as `*.pyc`, so a folder that is too large to list is taken to lose nothing. */
  isJunk?: boolean
  /** Git listed it among the files that it doesn't track, in this checkout. */
  listing?: { among: Standing; top: Checkout } | undefined
}

/** What a part of a call does to the files that are there. An edit replaces a file, and loses no work by that. */
export type Action =
  | { does: 'remove' | 'replace' | 'edit'; target: Target }
  | { does: 'copy' | 'move'; from: string; target: Target }
  | { does: 'unresolved'; word: string }

export const rootsOf = (actions: Action[]): string[] =>
  actions.flatMap(action => ('target' in action ? action.target.root : []))

interface Reach {
  /** It takes a folder with all that is in it. */
  folders: boolean
  /** It acts on what a link points at, not on the link. */
  followsLinks: boolean
}

export const ONE_FILE: Reach = { folders: false, followsLinks: true }

/** `$tmp` or `${TEMP_DIR}` alone. With a path after it, an unset one would mean the root. */
const TEMP_VARIABLE = /^\$\{?\w*(tmp|temp(?!l))[\w.]*\}?$/i
/** The expression of a longer `find` is not followed. */
const MAX_FIND_WORDS = 500

/** Removes or replaces each file that a word may name. */
export function actionsOn(does: 'remove' | 'replace', file: FilePart, analysis: Analysis, reach: Reach): Action[] {
  const { parts, place, tooLarge } = analysis
  const finder = finderOf(file, parts)
  const picked = finder && pickedBy(finder, place, reach)
  const { value } = file.word
  const isJunk = isDisposable(value.replaceAll('\\', '/'))
  if (picked) return picked.map(target => ({ does, target: { ...target, isJunk } }))

  const top = file.locations.some(({ among }) => among && among !== 'tracked') && findCheckout(file.directory.path)
  const listingOf = (among: Standing | undefined): Target['listing'] =>
    top && among && among !== 'tracked' ? { among, top } : undefined
  const isGlob = file.locations.some(({ is }) => is === 'pattern')
  const known = file.locations
    .filter(({ certain, is }) => certain && (is === 'pattern' ? tooLarge : reach.folders || is !== 'folder'))
    .map((location): Action => {
      const root = reach.followsLinks ? location.real : entryOf(location, file, place)
      return { does, target: { root, isNamed: !location.candidate && !isGlob, listing: listingOf(location.among) } }
    })
  const isResolved = file.locations.every(({ certain }) => certain)
  const areas = !isResolved && (isJunk || TEMP_VARIABLE.test(value)) ? [] : file.unlisted
  const standings = new Set(file.locations.filter(({ is }) => is === 'pattern').map(({ among }) => among))
  const listing = standings.size === 1 ? listingOf([...standings][0]) : undefined
  const vague = areas.map((area): Action =>
    area.folder === '/' && !isResolved
      ? { does: 'unresolved', word: value }
      : { does, target: { ...inArea(area, place), isJunk, listing } },
  )
  return [...known, ...vague]
}

/** The directory entry that a word names: a link itself, unless a slash follows it. */
export function entryOf({ path, real: resolved }: Location, { word }: FilePart, place: Place): string {
  if (path === resolved || /[\\/]\.?$|\.\./.test(word.value)) return resolved
  return posix.join(real(posix.dirname(path), place), posix.basename(path))
}

function inArea({ folder, name, start = '' }: Area, place: Place): Target {
  const root = real(folder, place)
  const isNamed = (path = ''): boolean => folded(path, place).startsWith(folded(start, place)) && hasName(path, [name])
  return { root, isVague: true, takes: path => isNamed(below(root, path, place)) }
}

/** Whether a relative path, or a folder on it, has one of these names. `*` is any text. */
export const hasName = (path: string, names: string[]): boolean =>
  path.split('/').some(own => names.some(name => matchesWildcard(name, own)))

/** The `find` whose results a word stands for: in `-delete` and `-exec`, after `| xargs`, or as `$(find …)`. */
function finderOf(file: FilePart, parts: Part[]): CommandPart | undefined {
  const { word, locations } = file
  if (word.kind === 'literal' || locations.some(({ certain }) => !certain)) return undefined
  const commands = parts.filter(part => part.kind === 'command')
  const at = commands.findIndex(({ files }) => files.includes(file))
  const finder = commands.slice(0, at + 1).findLast(({ invocation }) => invocation.identity.family === 'find')
  const isPiped = word.value === FED && commands[at]?.step.pipeline?.startsWith('find ')
  const isFed = isPiped || word.value.startsWith('$(find ')
  return isFed || finder?.finding?.lists?.includes(word) ? finder : undefined
}

function pickedBy({ invocation, directory, folders }: CommandPart, place: Place, reach: Reach): Target[] | undefined {
  if (!directory.known || invocation.words.length > MAX_FIND_WORDS) return undefined
  const find = new Find(invocation.words)
  if (find.roots.some(({ kind }) => kind !== 'literal')) return undefined
  return (find.roots.length > 0 ? find.roots : [literal('.')]).flatMap(({ value }) =>
    folders.map(folder => {
      const root = real(resolve(folder, value, place), place)
      return { root, takes: (path: string) => find.picks(value, below(root, path, place) ?? '', reach.folders) }
    }),
  )
}
