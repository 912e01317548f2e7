import picomatch from 'picomatch'
import { LIMITS } from './limits.ts'
import type { Area } from './parts.ts'
import type { Listed, Place } from './types.ts'

export const GLOB = /[*?[]/
/** Too large to list on every search, and what is in them is known by its folder. */
const BULKY = new Set(['node_modules', '.git', '.venv'])

/** All that an absolute glob may match, as far as its text tells. */
export function areaOf(glob: string): Area {
  const segments = glob.split('/')
  const first = segments.findIndex(segment => GLOB.test(segment))
  // `*.[jt]s?` becomes `*.*s*`.
  const name = segments
    .at(-1)!
    .replace(/\[.*\]|[?[]/g, '*')
    .replace(/\*+/g, '*')
  return { folder: segments.slice(0, first).join('/') || '/', name }
}

export interface Matches {
  matches: string[]
  unlisted: Area[]
}

/** Matches one call's globs against the disk, within one allowance for them all. */
export class Globs {
  private place: Place
  private listings = new Map<string, Listed[]>()
  private allowance: number = LIMITS.listed

  constructor(place: Place) {
    this.place = place
  }

  /** `**` is any depth. With `dot`, a wildcard matches a leading dot too. */
  expand(glob: string, dot: boolean): Matches {
    const [root = '', ...segments] = glob.split('/')
    const area = areaOf(glob)
    const skipped: string[] = []
    let matches = [root]
    for (const [at, segment] of segments.entries()) {
      if (segment === '**') matches = this.descend(matches, skipped)
      if (segment === '**' && at < segments.length - 1) continue
      if (GLOB.test(segment)) matches = this.children(matches, this.test(segment, dot))
      else if (segments[at - 1] === '**') matches = this.children(matches, this.test(segment, true))
      else matches = matches.map(folder => `${folder}/${segment}`)
    }
    const isComplete = this.allowance > 0 && matches.length <= LIMITS.matches
    return {
      matches: matches.slice(0, LIMITS.matches),
      unlisted: isComplete ? skipped.map(folder => ({ folder, name: area.name })) : [area],
    }
  }

  /** Everything below a folder. */
  contents(folder: string): Matches {
    const skipped: string[] = []
    const matches = this.children(this.descend([folder], skipped), () => true)
    return { matches, unlisted: (this.allowance > 0 ? skipped : [folder]).map(each => ({ folder: each, name: '*' })) }
  }

  private children(folders: string[], test: (name: string) => boolean): string[] {
    return folders.flatMap(folder => this.list(folder).flatMap(({ name }) => (test(name) ? `${folder}/${name}` : [])))
  }

  /** The folders, and all those below them. */
  private descend(roots: string[], skipped: string[]): string[] {
    const folders = new Set(roots)
    for (const folder of folders) {
      for (const { name, isFolder } of this.list(folder)) {
        if (isFolder && BULKY.has(name)) skipped.push(`${folder}/${name}`)
        else if (isFolder) folders.add(`${folder}/${name}`)
      }
    }
    return [...folders]
  }

  private list(folder: string): Listed[] {
    const known = this.listings.get(folder)
    if (this.allowance < (known ? -LIMITS.listed : 1)) return []
    const listed = known ?? this.place.list?.(`${folder}/`, this.allowance) ?? []
    this.listings.set(folder, listed)
    // Opening a folder costs about as much as reading ten names, and matching them again a tenth of one each.
    this.allowance -= known ? listed.length / 10 : listed.length + 10
    return listed
  }

  private test(segment: string, dot: boolean): (name: string) => boolean {
    // Each further star multiplies a regular expression's work, so a pattern with many is widened.
    const pieces = segment.split('*')
    const glob = pieces.length > 4 ? `${pieces[0]}*${pieces.at(-1)}` : segment
    const options = { dot, nocase: this.place.ignoreCase, noextglob: true, nonegate: true, nobrace: true, posix: true }
    const test = picomatch(glob, options)
    return name => test(name)
  }
}
