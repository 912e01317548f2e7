import { GLOB } from '../globs.ts'
import { LIMITS } from '../limits.ts'
import { pathSpelling } from '../locations.ts'
import type { Locator } from '../locations.ts'
import type { CommandPart, Directory } from '../parts.ts'
import { below, isAbsolute, resolve, slashed } from '../paths.ts'
import type { Invocation } from '../programs/invocation.ts'
import { blurred, directoryOf, foldersOf } from './state.ts'
import type { Frame, Result, ShellState } from './state.ts'
import { literal } from './steps.ts'
import type { Word } from './steps.ts'
import { expand } from './variables.ts'

const MOVES = new Map([
  ['cd', 'go'],
  ['set-location', 'go'],
  ['pushd', 'push'],
  ['push-location', 'push'],
  ['popd', 'pop'],
  ['pop-location', 'pop'],
])

export const movesShell = ({ identity }: Invocation): boolean =>
  identity.origin === 'known' && MOVES.has(identity.family)

const makesFolder = ({ identity, words }: Invocation): boolean =>
  identity.family === 'mkdir' ||
  (identity.family === 'new-item' && words.some(word => /^dir(ectory)?$/i.test(word.value)))

/** Works out the folders that each command may run in. */
export class Navigator {
  private locator: Locator
  /** The folders that the script has made and the paths that it has removed, in order. */
  private changes: { path: string; madeIn?: string }[] = []

  constructor(locator: Locator) {
    this.locator = locator
  }

  note({ invocation, files, branch }: CommandPart): void {
    for (const { access, locations, inside } of files) {
      const isMade = access === 'write' && makesFolder(invocation)
      for (const { real } of isMade || (access === 'write' && inside) ? locations : [])
        this.locator.madeFolders.add(real)
      for (const { real } of isMade || access === 'remove' ? locations : []) {
        this.changes.push({ path: real, madeIn: isMade ? branch : undefined })
      }
    }
  }

  /** After options such as `git -C`. */
  workingDirectory({ flags }: Invocation, state: ShellState, frame: Frame): Directory {
    let { directory } = state
    for (const { option, value } of flags) {
      if (option?.chdir && value) directory = this.enter(value, { ...state, directory }, frame).directory
    }
    return directory
  }

  /** A `cd` to a folder that may not be there may leave the shell where it was. */
  move(invocation: Invocation, state: ShellState, frame: Frame): Result {
    const { directory: from, previous, pushed } = state
    const move = MOVES.get(invocation.identity.family)
    const target = invocation.operands[0] ?? invocation.valuesOf('-path')[0] ?? literal(move === 'go' ? '~' : '-')
    const back = (move === 'pop' ? pushed.at(-1) : previous) ?? { path: from.path, known: false }
    const { directory, isSure } =
      move === 'pop' || target.value === '-' ? { directory: back, isSure: true } : this.enter(target, state, frame)
    const stack =
      move === 'go' ? pushed : move === 'pop' ? pushed.slice(0, -1) : [...pushed.slice(-LIMITS.launches), from]
    // After a `pushd` that failed, each `popd` goes one folder further back than it seems to.
    return {
      ok: { ...state, directory, previous: from, pushed: stack },
      failed: {
        ...state,
        pushed: move === 'push' ? blurred(stack, stack.length) : pushed,
        ended: state.ended || isSure,
      },
    }
  }

  private enter(target: Word, state: ShellState, frame: Frame): { directory: Directory; isSure: boolean } {
    const { place, shell } = frame
    const from = state.directory
    const choices = expand(target, state, frame).flatMap(word =>
      this.locator.matching(word, { shell, directory: from }),
    )
    const spellings = choices.map(choice => slashed(pathSpelling(choice, shell), place))
    const isUnknown = ({ kind, value }: Word): boolean =>
      kind === 'dynamic' ||
      (kind === 'glob' && place.list !== undefined && GLOB.test(value)) ||
      from.path.length + value.length > LIMITS.pathLength
    if (choices.length === 0 || choices.length > LIMITS.folders || choices.some(isUnknown)) {
      return { directory: { ...from, known: false }, isSure: false }
    }
    const folders = [...new Set(foldersOf(from).flatMap(folder => spellings.map(each => resolve(folder, each, place))))]
    const present = folders.filter(folder => this.existence(folder, frame) !== 'no')
    const known = from.known || spellings.every(each => isAbsolute(each, place))
    return {
      directory: directoryOf(present.length > 0 ? present : folders, known),
      isSure: known && folders.every(folder => this.existence(folder, frame) === 'yes'),
    }
  }

  private existence(folder: string, { place, branch, remote }: Frame): 'yes' | 'no' | 'maybe' {
    // `mktemp -d` has made the one that its template stands for.
    if (!place.kindOf || remote || folder.endsWith('XXX')) return 'yes'
    const { real, is } = this.locator.look(folder)
    const last = this.changes
      .slice(-LIMITS.matches)
      .findLast(
        ({ path, madeIn }) =>
          (madeIn === undefined ? below(path, real, place) : below(real, path, place)) !== undefined,
      )
    if (!last) return is === 'folder' ? 'yes' : 'no'
    return last.madeIn !== undefined && branch.startsWith(last.madeIn) ? 'yes' : 'maybe'
  }
}
