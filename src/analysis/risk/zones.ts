import { below, slashed } from '../paths.ts'
import type { Place } from '../types.ts'

export const holds = (folder: string, path: string, place: Place): boolean => below(folder, path, place) !== undefined

export const overlaps = (a: string, b: string, place: Place): boolean => holds(a, b, place) || holds(b, a, place)

/** The path from the workspace, or from the worktree of its repository that holds it. */
export function inProject(path: string, place: Place): string | undefined {
  return [place.workspace, ...place.roots].map(root => below(root, path, place)).find(found => found !== undefined)
}

/** A workspace or a home may lie in a temp folder. Then it is not temporary, and nor is what lies beside it. */
export function isTemporary(path: string, place: Place): boolean {
  const kept = [place.workspace, place.home].map(folder => slashed(folder, place))
  return place.temp.some(temp => {
    const top = (other: string): string | undefined => below(temp, other, place)?.split('/')[0]
    const own = top(path)
    if (own === undefined || inProject(path, place) !== undefined) return false
    return !kept.some(folder => (own === '' ? top(folder) : top(folder) === own))
  })
}

/** A path as a card shows it. */
export function shown(path: string, place: Place): string {
  const inHome = below(place.home, path, place)
  return below(place.workspace, path, place) || (inHome === undefined ? path : `~/${inHome}`)
}

/** A path and the folders above it. */
export function ancestors(path: string): string[] {
  const all = [path, '/']
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) all.push(path.slice(0, end))
  return all
}
