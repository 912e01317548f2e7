import { isWritten } from '../analysis/locations.ts'
import type { CommandPart } from '../analysis/parts.ts'
import { below, isOrdinaryWorkspacePath, real, slashed } from '../analysis/paths.ts'
import { explicitWords } from '../analysis/programs/effect.ts'
import { nameOf } from '../analysis/programs/heads.ts'
import type { Naming } from '../analysis/programs/heads.ts'
import { spellAssignment, steersProgram } from '../analysis/shell/environment.ts'
import type { Place } from '../analysis/types.ts'

/** The command, then what it runs, and so on: `uv run`, `python -m`, `pytest`. */
export function chainOf(command: CommandPart): CommandPart[] {
  return command.runs ? [command, ...chainOf(command.runs)] : [command]
}

export function namingOf(command: CommandPart): Naming {
  const own = nameOf(command.invocation)
  if (!command.runs) return own
  const inner = namingOf(command.runs)
  const { module } = command.invocation
  return {
    heads: inner.heads.map(head => [...own.heads[0]!, ...(module ? [module] : []), ...head]),
    used: [...own.used, ...command.invocation.words.filter(word => word.value === module).slice(0, 1), ...inner.used],
    complete: inner.complete,
  }
}

/** The words that a wildcard never stands for: destructive options, and files written outside the workspace. */
export function wordsToName(command: CommandPart, place: Place): string[] {
  const words: string[] = []
  for (const link of chainOf(command)) {
    for (const risk of explicitWords(link.invocation, link.finding)) words.push(risk)
    for (const file of link.changes ? link.files : []) {
      if (!isWritten(file)) continue
      const isInside = file.locations.every(
        location =>
          isOrdinaryWorkspacePath(location.real, place) &&
          (location.certain || !/^(\$\{?(env:)?[A-Z]|~)/.test(file.word.value)),
      )
      // A copy's target is listed once as itself, and again for each file that may land in it.
      if (!isInside && !words.some(word => file.word.value.startsWith(`${word}/`))) words.push(file.word.value)
    }
  }
  return words
}

export const variablesToName = (command: CommandPart): string[] =>
  chainOf(command).at(-1)!.environment.filter(steersProgram).map(spellAssignment)

/** Whether any pattern can cover it. Past a `cd` out of the workspace, only an exact rule does. */
export function isWithinReach(command: CommandPart, place: Place): boolean {
  return (
    !command.opaque &&
    chainOf(command).every(({ directory, remote }) => {
      if (remote || !directory.known) return remote
      const isRoot = directory.path === slashed(place.workspace, place)
      return isRoot || below(place.workspace, real(directory.path, place), place) !== undefined
    })
  )
}
