import { areaOf, GLOB, Globs } from './globs.ts'
import { LIMITS } from './limits.ts'
import type { Context, FilePart, Location, Role } from './parts.ts'
import { isAbsolute, join, normalize, real, slashed } from './paths.ts'
import { namesFile } from './programs/arguments.ts'
import type { Access } from './programs/files.ts'
import type { Shell, Word } from './shell/steps.ts'
import type { Place } from './types.ts'

/** What is known of a word with expansions: `logs/`, `a-` and `.txt` in `logs/a-$(date)-$n.txt`. */
const KNOWN_START = /^([^$`{(]*\/)([^$`{(*?[]*)/
const KNOWN_END = /(?<=[})`]|\$[\w@*]+(?!\w))[^$`{}()]*$/

export const isWritten = ({ access }: FilePart): boolean => access === 'write' || access === 'remove'

/** PowerShell takes a backslash as a separator on every platform. */
export const pathSpelling = (word: Word, shell: Shell | undefined): string =>
  shell === 'pwsh' ? word.value.replaceAll('\\', '/') : word.value

/** Turns one call's words into files. It looks at each path once, and at only so many. */
export class Locator {
  /** Some path was past a limit, and is judged by its spelling alone. */
  isOverrun = false
  /** The script has run `shopt -s dotglob`. */
  hasDotGlob = false
  /** The real paths of the folders that the script has made by now. */
  readonly madeFolders = new Set<string>()
  readonly place: Place
  readonly globs: Globs
  private located = 0
  private seen = new Map<string, Pick<Location, 'real' | 'is'>>()

  constructor(place: Place) {
    this.place = place
    this.globs = new Globs(place)
    // Most commands run there, and name no file.
    const workspace = slashed(place.workspace, place)
    this.seen.set(workspace, { real: workspace, is: 'folder' })
  }

  /** `values` are what the word may expand to. */
  file(role: Role, access: Access, word: Word, { shell, directory, branch }: Context, values = [word]): FilePart {
    const file: FilePart = { kind: 'file', role, access, word, shell, directory, branch, locations: [], unlisted: [] }
    for (const value of values) {
      if (shell && (value.value === '' || !namesFile(value as Word | undefined))) continue
      const spelling = slashed(pathSpelling(value, shell), this.place)
      const folders = isAbsolute(spelling, this.place) ? [] : (directory.others ?? [])
      for (const folder of [directory.path, ...folders]) this.add(file, { ...value, value: spelling }, folder)
    }
    return file
  }

  /** Whether a word names a folder, or one that the call has made by now. */
  mayBeFolder(word: Word, context: Context, values: Word[]): boolean {
    const { locations } = this.file('implied', 'read', word, context, values)
    return (
      /(^~|(^|[\\/])\.\.?|[\\/])$/.test(word.value) ||
      locations.some(
        ({ is, real, certain }) => !certain || is === 'folder' || (is === 'missing' && this.madeFolders.has(real)),
      )
    )
  }

  /** The names that a shell would put in a glob's place, or else the glob, if they can't all be listed. */
  matching(word: Word, { shell, directory }: Context): Word[] {
    const spelling = slashed(pathSpelling(word, shell), this.place)
    if (word.kind !== 'glob' || !directory.known || directory.others) return [word]
    const start = /^[^*?[]*\//.exec(spelling)?.[0] ?? ''
    const base = normalize(join(directory.path, start, this.place), this.place).replace(/\/?$/, '/')
    const glob = base + spelling.slice(start.length).replace(/\/$/, '')
    const { matches, unlisted } = this.globs.expand(glob, this.matchesDots(word, shell))
    if (unlisted.length > 0 || matches.length > LIMITS.expansions || GLOB.test(base)) return [word]
    const end = spelling.endsWith('/') ? '/' : ''
    const found = matches.filter(match => (end ? this.look(match).is === 'folder' : this.look(match).is !== 'missing'))
    if (found.length === 0) return [word]
    const { some, among } = word
    return found.map(match => ({ value: start + match.slice(base.length) + end, kind: 'literal', some, among }))
  }

  look(path: string): Pick<Location, 'real' | 'is'> {
    let found = this.seen.get(path)
    if (found) return found
    if (this.seen.size >= LIMITS.looks) {
      this.isOverrun = true
      return { real: normalize(path, this.place), is: 'pattern' }
    }
    const resolved = real(path, this.place)
    this.seen.set(path, (found = { real: resolved, is: this.place.kindOf?.(resolved) ?? 'missing' }))
    return found
  }

  private matchesDots({ dots, value }: Word, shell: Shell | undefined): boolean {
    return shell !== 'bash' || this.hasDotGlob || dots === true || value.includes('**')
  }

  private add(file: FilePart, word: Word, folder: string): void {
    if ((this.located += 1 + word.value.length / LIMITS.nameLength) > LIMITS.nodes)
      throw new RangeError('Too many paths')
    const { place } = this
    const spelling = word.value.slice(0, LIMITS.pathLength)
    this.isOverrun ||= spelling !== word.value
    // `~ada/a` is in another user's home.
    const hasRoot = (file.directory.known || isAbsolute(spelling, place)) && !/^~[^/]/.test(spelling)
    const certain = hasRoot && word.kind !== 'dynamic' && spelling === word.value
    const joined = join(folder, spelling, place)
    const path = normalize(joined, place)
    // dsh's file tools drop `..` before they touch the disk, whereas a shell leaves it to the kernel.
    const spelled: Location = { path, certain, ...this.look(file.shell && joined.includes('/../') ? joined : path) }
    file.locations.push(spelled)
    if (word.some) spelled.candidate = true
    if (word.among) spelled.among = word.among
    if (word.kind === 'glob') this.addMatches(file, spelled, this.matchesDots(word, file.shell))
    if (word.kind === 'dynamic') spelled.is = 'pattern'
    if (certain) return
    const isDynamic = word.kind === 'dynamic'
    const [, start, nameStart] = (hasRoot && KNOWN_START.exec(spelling)) || []
    const { name } = areaOf(isDynamic ? `*${KNOWN_END.exec(spelling.slice(-LIMITS.nameLength))?.[0] ?? ''}` : path)
    // An operand that may not even be a path says nothing by being unknown.
    if (file.access === 'unknown' && !start) return
    file.unlisted.push({
      folder: start ? areaOf(`${normalize(join(folder, start, place), place)}/*`).folder : '/',
      name: name || '*',
      // After a glob, or in `a/..$b`, it is no name in that folder.
      start: start && !GLOB.test(start) && !/^\.*$/.test(nameStart!) ? nameStart : undefined,
    })
  }

  private addMatches(file: FilePart, glob: Location, dots: boolean): void {
    const { path, certain, candidate, among } = glob
    const { matches, unlisted } = this.globs.expand(path, dots)
    file.unlisted.push(...unlisted)
    for (const match of matches) {
      const found = this.look(match)
      if (found.is !== 'missing') file.locations.push({ path: match, certain, candidate, among, ...found })
    }
    // A shell keeps a glob that matches nothing, which is how `app/[id]/page.tsx` is written to.
    if (glob.is === 'missing' && (/[*?]/.test(path) || matches.length > 0)) glob.is = 'pattern'
    // `.env*` names `.env`, whether or not it exists yet.
    if (/[^/*]\*$/.test(path)) file.locations.push({ ...glob, path: path.slice(0, -1), real: glob.real.slice(0, -1) })
  }
}
