import { stat } from 'node:fs/promises'
import type { Analysis } from '../facts.ts'
import type { CommandPart } from '../parts.ts'
import { real, resolve } from '../paths.ts'
import type { Unpacking } from '../programs/program.ts'
import { commandLine } from '../programs/words.ts'
import { literal } from '../shell/steps.ts'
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
  if (isWorthless || !place.list?.(folder, 1).length || !(await stat(file).catch(() => undefined))?.isFile()) return []

  const signal = AbortSignal.timeout(timeLimit)
  try {
    const { names, differing } = await openArchive(format, file, signal)
    const landings = landingsOf(names, unpacking, folder, place)
    const replaced = await differing(landings).catch(() => [...landings.values()])
    return replaced.map(root => ({ does: 'replace', target: { root, isNamed: true } }))
  } catch (error) {
    // What is no archive can't be unpacked either.
    return signal.aborted || error instanceof RangeError ? [{ does: 'unresolved', word: archive.value }] : []
  }
}

/** For an archive that is packed and piped straight in, commands that would lose the same. */
export function commandsLikePipe(part: CommandPart, index: number, { parts, place }: Analysis): string[] {
  const { archive, into = literal('.'), strip } = part.finding?.unpacks ?? {}
  if (archive?.value !== '-' || strip || into.kind === 'dynamic') return []
  const packer = parts.findLast((other): other is CommandPart => other.kind === 'command' && other.into === index)
  if (!packer?.directory.known) return []
  const { invocation, finding, directory } = packer
  if (invocation.identity.family === 'tar') {
    const folder = resolve(directory.path, invocation.valuesOf('-C')[0]?.value ?? '.', place)
    return (finding?.reads ?? []).map(({ value }) =>
      commandLine(['cp', '-rT', resolve(folder, value, place), `${into.value}/${value}`]),
    )
  }
  const isGit = invocation.identity.family === 'git' && invocation.subcommands[0] === 'archive'
  if (!isGit || invocation.has('--prefix', '-C') || into.value !== '.') return []
  const [commit = 'HEAD', ...paths] = invocation.operands.map(({ value }) => value)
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
