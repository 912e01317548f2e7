import picomatch from 'picomatch'
import { LIMITS } from './limits.ts'
import type { CommandPart, Context, FilePart, Location, Role } from './parts.ts'
import { isAbsolute, join, normalize, real, slashed } from './paths.ts'
import { filesNamed } from './programs/files.ts'
import type { Access } from './programs/files.ts'
import type { Shell, Word } from './shell/steps.ts'
import type { Place } from './types.ts'

const GLOB = /[*?[]/

export function filePart(role: Role, access: Access, word: Word, { shell, directory, variables }: Context): FilePart {
  return { kind: 'file', role, access, word, shell, directory, variables, locations: undefined }
}

export function filesOf(command: CommandPart): FilePart[] {
  if (command.remote) return []
  return (command.files ??= filesNamed(command).map(([access, word]) => filePart('implied', access, word, command)))
}

export const isWritten = ({ access }: FilePart): boolean => access === 'write' || access === 'remove'

/** Every file that a part's word may name, after variables and globs. */
export function locate(file: FilePart, place: Place): Location[] {
  if (file.locations) return file.locations
  const locations: Location[] = []
  for (const word of file.variables?.expand(file.word, file.directory.path) ?? [file.word]) {
    const spelling = pathSpelling(word, file.shell).slice(0, LIMITS.pathLength)
    const certain =
      word.kind !== 'dynamic' &&
      word.value.length <= LIMITS.pathLength &&
      (file.directory.known || isAbsolute(slashed(spelling, place), place)) &&
      !/^~[^/\\]/.test(spelling)
    const joined = join(file.directory.path, spelling, place)
    // dsh's file tools drop `..` before they touch the disk, whereas a shell leaves it to the kernel.
    locations.push(new DiskLocation(file.shell ? joined : normalize(joined, place), certain, place))
    if (word.kind !== 'glob') continue
    for (const match of expandGlob(normalize(joined, place), file, place)) {
      locations.push(new DiskLocation(match, certain, place))
    }
  }
  return (file.locations = locations)
}

/** PowerShell takes a backslash as a separator on every platform. */
export const pathSpelling = (word: Word, shell: Shell | undefined): string =>
  shell === 'pwsh' ? word.value.replaceAll('\\', '/') : word.value

class DiskLocation implements Location {
  readonly path: string
  readonly certain: boolean
  private joined: string
  private place: Place
  private resolved: string | undefined

  constructor(joined: string, certain: boolean, place: Place) {
    this.path = normalize(joined, place)
    this.certain = certain
    this.joined = joined
    this.place = place
  }

  get real(): string {
    return (this.resolved ??= real(this.joined.includes('/../') ? this.joined : this.path, this.place))
  }
}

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
