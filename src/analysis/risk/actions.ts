import { posix } from 'node:path'
import type { Analysis } from '../facts.ts'
import type { CommandPart, FilePart, Part } from '../parts.ts'
import { below } from '../paths.ts'
import { removedByCode } from './inline-code.ts'
import { entryOf, hasName, targetsOf } from './targets.ts'
import type { Target, Targets } from './targets.ts'

/** What a part of a call does to the files that are there. A copy or a move replaces its target. */
export type Action =
  | { does: 'remove' | 'replace'; target: Target }
  | { does: 'copy' | 'move'; from: string; target: Target }
  | { does: 'unresolved'; word: string }

const ONE_FILE = { folders: false, followsLinks: true }

export function actionsOf(part: Part, index: number, analysis: Analysis): Action[] {
  if (part.kind === 'tool') return []
  if (part.kind === 'file') return fileActions(part, analysis.parts[index - 1], analysis)
  const code = part.kind === 'unknown' ? part.text : part.remote ? '' : part.hidden
  const inline = code
    ? removedByCode(code, part.kind === 'command' ? part.directory : analysis.start, analysis.place)
    : []
  const own = part.kind === 'command' && part.changes ? commandActions(part, analysis) : []
  return [...own, ...inline.flatMap(file => removals(file, analysis, true))]
}

function fileActions(file: FilePart, previous: Part | undefined, analysis: Analysis): Action[] {
  if (file.access === 'remove') return file.moved ? [] : removals(file, analysis, true)
  if (file.moved && previous?.kind === 'file' && previous.access === 'remove') {
    return file.locations.flatMap(({ real: root }) =>
      previous.locations.map(({ real: from }): Action => ({ does: 'move', from, target: { root } })),
    )
  }
  return file.replaces ? actions('replace', targetsOf(file, analysis, ONE_FILE)) : []
}

function commandActions(command: CommandPart, analysis: Analysis): Action[] {
  const { invocation, files } = command
  const { program, flags, identity } = invocation
  if (program.work !== undefined && program.work !== 'replace') return []
  const keeps = flags.some(flag => flag.option?.keeps)
  if (program.work && (program.files === 'copy' || program.files === 'move'))
    return keeps ? [] : transfers(command, analysis)

  const removed = files
    .filter(file => file.access === 'remove')
    .flatMap(file => removals(file, analysis, isRecursive(command), command))
  const needsForce = program.files === 'link' || identity.family === 'new-item'
  const overwrites = program.work === 'replace' && !(needsForce && !invocation.has('-f', '-force'))
  // A compiler's `-o` is build output, but that of `curl` or `sort` can be any file.
  const isOutput = (file: FilePart): boolean => Boolean(program.content) && flags.some(flag => flag.value === file.word)
  const replaced = files.filter(file => file.access === 'write' && !keeps && (overwrites || isOutput(file)))
  const reach = { folders: false, followsLinks: program.files !== 'link' }
  return [...removed, ...replaced.flatMap(file => actions('replace', targetsOf(file, analysis, reach)))]
}

function isRecursive({ invocation, piped }: CommandPart): boolean {
  switch (invocation.identity.family) {
    case 'rm':
      return invocation.has('-r')
    case 'remove-item':
      return invocation.has('-recurse') || piped !== undefined
    case 'rmdir':
      return invocation.operands.some(({ value }) => value.toLowerCase() === '/s')
    default:
      return !['unlink', 'shred', 'find'].includes(invocation.identity.family)
  }
}

function removals(file: FilePart, analysis: Analysis, folders: boolean, command?: CommandPart): Action[] {
  const { found, unresolved } = targetsOf(file, analysis, {
    folders,
    followsLinks: command?.invocation.identity.family === 'shred',
  })
  const only = ['-include', '-filter']
    .flatMap(name => command?.invocation.valuesOf(name) ?? [])
    .flatMap(({ value }) => value.split(','))
  const narrowed = (target: Target): Target => ({
    root: target.root,
    takes: path => hasName(below(posix.dirname(target.root), path, analysis.place) ?? '', only),
  })
  return actions('remove', { found: only.length > 0 ? found.map(narrowed) : found, unresolved })
}

function actions(does: 'remove' | 'replace', { found, unresolved }: Targets): Action[] {
  const known = found.map((target): Action => ({ does, target }))
  return unresolved === undefined ? known : [...known, { does: 'unresolved', word: unresolved }]
}

function transfers(command: CommandPart, analysis: Analysis): Action[] {
  const { invocation, files } = command
  const { place } = analysis
  const { family } = invocation.identity
  const does = invocation.program.files === 'move' || invocation.has('--remove-source-files') ? 'move' : 'copy'
  const sources = files.filter(file => file.access === 'read')
  const written = files.filter(file => file.access === 'write')
  const destination = written.find(file => !file.word.within)
  // As with `mv notes.md /dev/null`.
  if (!destination) return does === 'move' ? sources.flatMap(file => removals(file, analysis, false)) : []
  if ([destination, ...sources].some(file => file.unlisted.length > 0)) {
    const landing = written.some(file => file.word.within) ? written.filter(file => file.word.within) : written
    return landing.flatMap(file => actions('replace', targetsOf(file, analysis, ONE_FILE)))
  }

  const mirrors = invocation.flags.some(({ name }) => name.startsWith('--del'))
  const excluded = invocation.valuesOf('--exclude').map(({ value }) => posix.basename(value))
  const result: Action[] = []
  for (const source of sources) {
    // `cp -r a/. b` and `rsync -a a/ b` fill the folder itself.
    const fills = invocation.has('-T') || (family === 'rsync' ? /(^|\/)\.?$/ : /(^|\/)\.$/).test(source.word.value)
    for (const from of source.locations.filter(({ is }) => is !== 'pattern')) {
      for (const to of destination.locations.filter(({ is }) => is !== 'pattern')) {
        const isInside = !fills && (to.is === 'folder' || written.some(file => file.word.within))
        const own = does === 'move' ? entryOf(to, destination, place) : to.real
        const renamed = posix.join(posix.dirname(from.real), posix.basename(to.path))
        const root =
          family === 'rename-item' ? renamed : isInside ? posix.join(to.real, posix.basename(from.path)) : own
        const takes = (path: string): boolean => !hasName(below(root, path, place) ?? '', excluded)
        if (mirrors)
          result.push({
            does: 'remove',
            target: { root, takes: path => takes(path) && !isIn(from.real, below(root, path, place)!) },
          })
        result.push({ does, from: entryOf(from, source, place), target: { root, takes, isNamed: true } })
      }
    }
  }
  return result

  function isIn(folder: string, relative: string): boolean {
    return place.kindOf?.(posix.join(folder, relative)) !== 'missing'
  }
}
