import picomatch from 'picomatch'
import { LIMITS } from './limits.ts'
import type { CommandPart, Context, FilePart, Location, Role } from './parts.ts'
import { isAbsolute, join, normalize, real, slashed } from './paths.ts'
import type { Access } from './programs/files.ts'
import type { Shell, Word } from './shell/steps.ts'
import type { Place } from './types.ts'

const GLOB = /[*?[]/

/** `spellings` are the values that the word may take, after variables. */
export function filePart(
  role: Role,
  access: Access,
  word: Word,
  context: Context,
  place: Place,
  spellings = [word],
): FilePart {
  const { shell, directory } = context
  const locations = spellings.flatMap(spelling => locationsOf(spelling, context, place))
  return { kind: 'file', role, access, word, shell, directory, locations }
}

export const filesOf = (command: CommandPart): FilePart[] => command.files
export const locate = (file: FilePart, _place?: Place): Location[] => file.locations

export const isWritten = ({ access }: FilePart): boolean => access === 'write' || access === 'remove'

function locationsOf(word: Word, context: Context, place: Place): Location[] {
  const { shell, directory } = context
  const spelling = pathSpelling(word, shell).slice(0, LIMITS.pathLength)
  const certain =
    word.kind !== 'dynamic' &&
    word.value.length <= LIMITS.pathLength &&
    (directory.known || isAbsolute(slashed(spelling, place), place)) &&
    !/^~[^/\\]/.test(spelling)
  const joined = join(directory.path, spelling, place)
  const path = normalize(joined, place)
  const matches = word.kind === 'glob' ? expandGlob(path, context, place) : []
  // dsh's file tools drop `..` before they touch the disk, whereas a shell leaves it to the kernel.
  return [
    { path, real: real(shell && joined.includes('/../') ? joined : path, place), certain },
    ...matches.map(match => ({ path: match, real: real(match, place), certain })),
  ]
}

/** PowerShell takes a backslash as a separator on every platform. */
export const pathSpelling = (word: Word, shell: Shell | undefined): string =>
  shell === 'pwsh' ? word.value.replaceAll('\\', '/') : word.value

function expandGlob(pattern: string, { shell }: Context, place: Place): string[] {
  const [root = '', ...segments] = pattern.split('/')
  let matches = [root]
  for (const segment of segments) {
    if (!GLOB.test(segment)) matches = matches.map(folder => `${folder}/${segment}`)
    else {
      const test = segmentTest(segment, shell !== 'bash', place)
      matches = matches
        .slice(0, LIMITS.expansions)
        .flatMap(folder => (place.list?.(`${folder}/`) ?? []).filter(test).map(name => `${folder}/${name}`))
    }
  }
  // `.env*` names `.env`, whether or not it exists yet.
  return /[^/*]\*$/.test(pattern) ? [pattern.slice(0, -1), ...matches] : matches
}

function segmentTest(segment: string, dot: boolean, place: Place): (name: string) => boolean {
  // Each further star multiplies a regular expression's work, so a pattern with many is widened.
  const pieces = segment.split('*')
  const glob = pieces.length > 4 ? `${pieces[0]}*${pieces.at(-1)}` : segment
  const test = picomatch(glob, { dot, nocase: place.ignoreCase, noextglob: true, nonegate: true })
  return name => test(name)
}
