import { posix } from 'node:path'
import type { Globs } from './globs.ts'
import type { FilePart, Location } from './parts.ts'
import type { Invocation } from './programs/invocation.ts'

const RECURSIVE = /^(-r|-recurse|--recursive)$/i

const foldersOf = (file: FilePart): Location[] => file.locations.filter(({ is }) => is === 'folder')

/** Tells each of a command's folders what is in it, if the command takes that along, so that rules by name see it. */
export function addContents(files: FilePart[], { program, flags }: Invocation, globs: Globs): void {
  const copies = program.files === 'copy' || program.files === 'move'
  const isRecursive = !copies && flags.some(({ name }) => RECURSIVE.test(name))
  const written = files.filter(file => file.access === 'write')
  const landings = written.some(file => file.word.within) ? written.filter(file => file.word.within) : written
  for (const file of files) {
    const isSource = copies && file.access === 'read'
    if (!isSource && file.access !== 'remove' && !(isRecursive && file.access === 'write')) continue
    for (const { path, candidate, certain } of foldersOf(file)) {
      const { matches, unlisted } = globs.contents(path)
      const add = (to: FilePart, folder: string): void => {
        const moved = (each: string): string => folder + each.slice(path.length)
        const areas = unlisted.map(area => ({ ...area, folder: moved(area.folder) }))
        // What is in a folder that the command may pass over is only possible too.
        if (candidate || !certain)
          areas.push(...matches.map(moved).map(each => ({ folder: posix.dirname(each), name: posix.basename(each) })))
        else to.inside = (to.inside ?? []).concat(matches.map(moved))
        to.insideUnlisted = (to.insideUnlisted ?? []).concat(areas)
      }
      add(file, path)
      for (const landing of isSource && (matches.length > 0 || unlisted.length > 0) ? landings : []) {
        const { within, value } = landing.word
        const own = landing.locations.filter(
          each => !within || value.endsWith('/.') || posix.basename(each.path) === posix.basename(path),
        )
        for (const location of own.slice(0, 4)) add(landing, location.path)
      }
    }
  }
}
