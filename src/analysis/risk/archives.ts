import { stat } from 'node:fs/promises'
import type { CommandPart, Part } from '../parts.ts'
import { real, resolve } from '../paths.ts'
import type { Unpacking } from '../programs/program.ts'
import { commandLine } from '../programs/words.ts'
import type { Place } from '../types.ts'
import { matchesWildcard } from '../wildcard.ts'
import { openArchive } from './archive-files.ts'
import { isDisposable } from './disposable.ts'
import type { Action } from './targets.ts'
import { inProject, isTemporary } from './zones.ts'

/** Looking for more would keep dsh waiting. */
const MAX_NAMES = 20_000

/** The files that unpacking an archive would replace with something else. */
export async function unpackingActions(part: CommandPart, place: Place, timeLimit: number): Promise<Action[]> {
  const unpacking = part.finding!.unpacks!
  const { archive, into, format } = unpacking
  if (!part.directory.known || [archive, into].some(word => word?.kind === 'dynamic')) return []
  const locate = (path: string): string => real(resolve(part.directory.path, path, place), place)
  const [file, folder] = [locate(archive.value), locate(into?.value ?? '.')]
  const isWorthless = isTemporary(folder, place) || isDisposable(inProject(folder, place) ?? '')
  // Reading a named pipe would wait for ever.
  if (isWorthless || place.kindOf?.(folder) !== 'folder' || !(await stat(file).catch(() => undefined))?.isFile())
    return []

  const signal = AbortSignal.timeout(timeLimit)
  try {
    const { names, differing } = await openArchive(format, file, signal)
    const replaced = await differing(landingsOf(names, unpacking, folder, place))
    return replaced.map(root => ({ does: 'replace', target: { root, isNamed: true } }))
  } catch (error) {
    // What is no archive can't be unpacked either.
    return signal.aborted || error instanceof RangeError ? [{ does: 'unresolved', word: archive.value }] : []
  }
}

/** `git archive HEAD src | tar x` loses what this command would. */
export function asCheckout({ finding }: CommandPart, index: number, parts: Part[]): string[] {
  const { archive, into, strip } = finding?.unpacks ?? {}
  if (archive?.value !== '-' || strip || (into && into.value !== '.')) return []
  const git = parts.find((part): part is CommandPart => part.kind === 'command' && part.into === index)?.invocation
  if (git?.identity.family !== 'git' || git.subcommands[0] !== 'archive' || git.has('--prefix', '-C')) return []
  const [commit = 'HEAD', ...paths] = git.operands.map(({ value }) => value)
  return [commandLine(['git', 'checkout', commit, '--', ...(paths.length > 0 ? paths : ['.'])])]
}

/** The names that would land on a file, each with that file's path. */
function landingsOf(
  names: string[],
  { members = [], strip = 0 }: Unpacking,
  folder: string,
  place: Place,
): Map<string, string> {
  const patterns = members.map(({ value, kind }) => (kind === 'dynamic' ? '*' : value.replace(/[?[].*|\/$/, '*')))
  const isTaken = (name: string): boolean =>
    patterns.length === 0 || patterns.some(pattern => matchesWildcard(pattern, name) || name.startsWith(`${pattern}/`))
  const files = names.filter(name => name && !name.endsWith('/') && isTaken(name))
  const byTop = Map.groupBy(files, name => stripped(name, strip).split('/')[0]!)
  // Most archives bring a folder of their own, which isn't there yet.
  const isThere = (top: string): boolean => place.kindOf?.(`${folder}/${top}`) !== 'missing'
  const near = byTop.size > MAX_NAMES ? files : [...byTop].flatMap(([top, own]) => (isThere(top) ? own : []))
  if (near.length > MAX_NAMES) throw new RangeError('Too many names')
  const landings = near.map(name => [name, resolve(folder, `./${stripped(name, strip)}`, place)] as const)
  return new Map(landings.filter(([, path]) => place.kindOf?.(path) === 'file'))
}

function stripped(name: string, strip: number): string {
  const pieces = name.split('/').filter(Boolean)
  const kept = strip === Infinity ? pieces.slice(-1) : pieces.slice(strip)
  return kept.filter(piece => piece !== '.').join('/')
}
