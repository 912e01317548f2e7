import type { Analysis } from '../analysis/facts.ts'
import { isWritten } from '../analysis/locations.ts'
import type { CommandPart, FilePart } from '../analysis/parts.ts'
import { below, isInGitFolder } from '../analysis/paths.ts'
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
  const own = nameOf(command.spelledOut ?? command.invocation)
  if (!command.runs) return own
  const inner = namingOf(command.runs)
  const { module } = command.invocation
  return {
    heads: inner.heads.map(head => [...own.heads[0]!, ...(module ? [module] : []), ...head]),
    used: [...own.used, ...command.invocation.words.filter(word => word.value === module).slice(0, 1), ...inner.used],
    complete: inner.complete,
  }
}

/** The words that a wildcard never stands for: destructive options, and files written outside `roots`. */
export function wordsToName(command: CommandPart, analysis: Analysis, roots = analysis.place.roots): string[] {
  const { files, place } = analysis
  const words: string[] = []
  const isInside = (path: string): boolean => roots.some(root => below(root, path, place) !== undefined)
  const isOrdinary = (path: string): boolean => roots.some(root => !isInGitFolder(below(root, path, place) ?? '.git'))
  let namesOnlyInside: boolean | undefined
  // A name that can't be known is taken for the project's, unless it is from the environment or the call looks outside.
  const isLikelyInside = (word: string): boolean =>
    !/^(\$\{?(env:)?[A-Z]|~)/.test(word) &&
    (namesOnlyInside ??= files.every(file => file.locations.every(({ real }) => isInside(real))))
  const staysInside = ({ locations, unlisted, word }: FilePart): boolean =>
    locations.every(({ real }) => isOrdinary(real)) &&
    unlisted.every(({ folder }) => (folder === '/' ? isLikelyInside(word.value) : isInside(folder)))

  for (const link of chainOf(command)) {
    words.push(...explicitWords(link.invocation, link.finding))
    for (const file of link.changes ? link.files.filter(isWritten) : []) {
      // A copy's target is listed once as itself, and again for each file that may land in it.
      const isListed = words.length > 0 && file.word.value.startsWith(`${words.at(-1)}/`)
      if (!isListed && !staysInside(file)) words.push(file.word.value)
    }
  }
  return words
}

export const variablesToName = (command: CommandPart): string[] =>
  chainOf(command).at(-1)!.environment.filter(steersProgram).map(spellAssignment)

/** Whether any pattern can cover it. Past a `cd` out of `roots`, only an exact rule does. */
export function isWithinReach(command: CommandPart, place: Place, roots = place.roots): boolean {
  const isInside = (folder: string): boolean => roots.some(root => below(root, folder, place) !== undefined)
  return (
    !command.opaque &&
    chainOf(command).every(({ directory, folders, remote }) => remote || (directory.known && folders.every(isInside)))
  )
}

/** `tee` and `Out-File` are redirects by another name. */
export const isSink = (command: CommandPart): boolean => command.invocation.program.files === 'sink'

/** If all that a command does is what a file tool could, the files that it writes. A rule for those covers it. */
export function editedFiles(command: CommandPart): FilePart[] {
  const { invocation, finding, changes, opaque, hidden, runs, files } = command
  const { program, identity, subcommands } = invocation
  if (!changes || opaque || variablesToName(command).length > 0) return []
  // A text filter told to write, as `sed -i` is.
  const rewrites = program.content === 'shown' && Boolean(finding?.writes?.length)
  const isPlain =
    (rewrites || ['write', 'edit', 'copy', 'move', 'last'].includes(program.files ?? '')) &&
    (subcommands.length === 0 || program.files === 'move') &&
    identity.origin === 'known' &&
    !(program.exact || program.check || program.names || runs || hidden !== undefined) &&
    explicitWords(invocation, finding).length === 0
  return isSink(command) || isPlain ? files.filter(isWritten) : []
}
