import { LIMITS } from '../limits.ts'
import { pathSpelling } from '../locations.ts'
import type { Directory } from '../parts.ts'
import { isAbsolute, resolve, slashed } from '../paths.ts'
import type { Invocation } from '../programs/invocation.ts'
import type { Place } from '../types.ts'
import { literal } from './steps.ts'
import type { Shell, Word } from './steps.ts'
import type { Variables } from './variables.ts'

/** Where a shell is, and where it can go back to. */
export interface Position {
  directory: Directory
  previous: Directory | undefined
  pushed: Directory[]
}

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

/** Works out the folder that each command runs in. Every `cd` is taken to succeed. */
export class Navigator {
  private variables: Variables
  private place: Place

  constructor(variables: Variables, place: Place) {
    this.variables = variables
    this.place = place
  }

  /** After options such as `git -C`. */
  workingDirectory(start: Directory, { flags }: Invocation, shell: Shell): Directory {
    let directory = start
    for (const { option, value } of flags) if (option?.chdir && value) directory = this.enter(directory, value, shell)
    return directory
  }

  move({ directory, previous, pushed }: Position, invocation: Invocation, shell: Shell): Position {
    const move = MOVES.get(invocation.identity.family)
    const lost = { path: directory.path, known: false }
    if (move === 'pop') return { directory: pushed.at(-1) ?? lost, previous: directory, pushed: pushed.slice(0, -1) }
    const target = invocation.operands[0] ?? invocation.valuesOf('-path')[0] ?? literal(move === 'go' ? '~' : '-')
    return {
      directory: target.value === '-' ? (previous ?? lost) : this.enter(directory, target, shell),
      previous: directory,
      pushed: move === 'push' ? [...pushed.slice(-LIMITS.nesting), directory] : pushed,
    }
  }

  private enter(from: Directory, target: Word, shell: Shell): Directory {
    const choices = this.variables.expand(target, from.path)
    const spellings = choices.map(choice => slashed(pathSpelling(choice, shell), this.place))
    const [first = ''] = spellings
    if (choices.some(choice => choice.kind === 'dynamic') || from.path.length + first.length > LIMITS.pathLength) {
      return { path: from.path, known: false }
    }
    const path = resolve(from.path, first, this.place)
    if (spellings.length === 1) {
      return isAbsolute(first, this.place) ? { path, known: true } : { ...from, path }
    }
    // A loop over subfolders stays below where it began, whichever of them it is in.
    const staysBelow = spellings.every(spelling => !isAbsolute(spelling, this.place) && !spelling.includes('..'))
    return { path, known: from.known && staysBelow, oneOfMany: true }
  }
}
