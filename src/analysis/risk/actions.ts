import { posix } from 'node:path'
import type { Analysis } from '../facts.ts'
import type { CommandPart, Directory, FilePart, Part } from '../parts.ts'
import { below, native } from '../paths.ts'
import { filtersOf } from '../programs/inspect/cmdlets.ts'
import { filesInCode } from './inline-code.ts'
import { actionsOn, hasName, ONE_FILE } from './targets.ts'
import type { Action } from './targets.ts'
import { transfersOf } from './transfers.ts'

/** One part of a call, with what it does to files. */
export interface Step {
  part: Part
  index: number
  actions: Action[]
  /** The code that it runs, and the files which that code names. */
  code: string
  codeFiles: FilePart[]
  directory: Directory
  analysis: Analysis
  /** Whether the agent made a file in this turn. */
  isOwn(path: string): boolean
}

const WHOLE = { folders: true, followsLinks: false }
/** In a script that can't be parsed: `rm -rf a`, `Remove-Item a`, `git reset --hard`, `$_.Delete()`. */
const DESTRUCTIVE_TEXT =
  /(?<![\w-])(rm|Remove-Item|git (reset|clean|restore|checkout --|stash (drop|clear)|branch -D)) [^\n;|&]{1,80}|\S{0,80}\.Delete\(.*?\)/
/** A test that a file is missing: `[ ! -f a ]`, `test -f a ||`, `-not (Test-Path a)`. */
const IF_MISSING =
  /(?:! (?:test |\[+ )?-[efs]|(?:-not |!)\(Test-Path) ["']?([^\s"')]+)|(?:test|\[) -[efs] ["']?([^\s"']+)["']?(?: \]+)? ?\|\|/gi

/** `gci -File | Where-Object … | Remove-Item`, with no loop to put something else in their place. */
const PIPES_ONLY_FILES = /^(Get-ChildItem|gci|ls|dir)\b(?![^]*(%|foreach|select))[^|]* -File\b/i

export function stepsOf(analysis: Analysis, created: readonly string[]): Step[] {
  // Most calls never ask, and removing a folder asks about each file in it.
  let own: Set<string> | undefined
  const isOwn = (path: string): boolean => (own ??= new Set(created)).has(native(path, analysis.place))
  return analysis.parts.map((part, index) => {
    const code = part.kind === 'unknown' ? part.text : (part.kind === 'command' && !part.remote && part.hidden) || ''
    const directory = part.kind === 'command' ? part.directory : analysis.start
    const codeFiles = code ? filesInCode(code, directory, analysis.place) : []
    const actions = [...actionsOf(part, index, analysis), ...codeFiles.flatMap(file => codeActions(file, analysis))]
    return { part, index, actions, code, codeFiles, directory, analysis, isOwn }
  })
}

function actionsOf(part: Part, index: number, analysis: Analysis): Action[] {
  switch (part.kind) {
    case 'tool':
      return []
    case 'file':
      return fileActions(part, analysis.parts[index - 1], analysis)
    case 'command':
      return part.changes ? commandActions(part, analysis) : []
    case 'unknown': {
      const word = analysis.shell && DESTRUCTIVE_TEXT.exec(part.text)?.[0]
      return word ? [{ does: 'unresolved', word }] : []
    }
  }
}

function codeActions(file: FilePart, analysis: Analysis): Action[] {
  if (file.access === 'remove') return actionsOn('remove', file, analysis, WHOLE)
  return file.access === 'write' ? edits(file) : []
}

/** Writing a file from a tool or from code is how an agent edits it. */
const edits = ({ locations }: FilePart): Action[] =>
  locations.flatMap(({ real: root, certain }) => (certain ? { does: 'edit', target: { root } } : []))

function fileActions(file: FilePart, previous: Part | undefined, analysis: Analysis): Action[] {
  if (file.access === 'remove') return file.moved ? [] : actionsOn('remove', file, analysis, WHOLE)
  if (file.moved && previous?.kind === 'file' && previous.access === 'remove') {
    return file.locations.flatMap(({ real: root }) =>
      previous.locations.map(({ real: from }): Action => ({ does: 'move', from, target: { root } })),
    )
  }
  if (!file.replaces || isOnlyIfMissing(file, [file], analysis)) return []
  // A patch adds a file in the belief that it is new.
  return file.shell || analysis.kind === 'patch' ? actionsOn('replace', file, analysis, ONE_FILE) : edits(file)
}

function commandActions(command: CommandPart, analysis: Analysis): Action[] {
  const { invocation, files } = command
  const { program, flags, identity } = invocation
  if (files.length === 0 || (program.work !== undefined && program.work !== 'replace')) return []
  const written = files.filter(file => file.access === 'write')
  const keeps = flags.some(flag => flag.option?.keeps) || isOnlyIfMissing(command, written, analysis)
  if (program.work && (program.files === 'copy' || program.files === 'move'))
    return transfersOf(command, keeps, analysis)

  // The archive may not be there to list, so the folder that it is told to overwrite counts too.
  if (invocation.has(identity.family === 'unzip' ? '-o' : '--overwrite') && /^(tar|unzip)$/.test(identity.family))
    return written.flatMap(edits)

  const needsForce = program.files === 'link' || identity.family === 'new-item'
  const overwrites = program.work === 'replace' && (!needsForce || invocation.has('-f', '-force'))
  // A compiler's `-o` is build output, but that of `curl` or `sort` can be any file.
  const isOutput = (file: FilePart): boolean => Boolean(program.content) && flags.some(flag => flag.value === file.word)
  const replaced = keeps
    ? []
    : written.filter(file => overwrites || isOutput(file) || command.finding?.replaces?.includes(file.word))
  const reach = { folders: false, followsLinks: program.files !== 'link' }
  return [...removalsOf(command, analysis), ...replaced.flatMap(file => actionsOn('replace', file, analysis, reach))]
}

/** As in `test -f .env || cp .env.example .env`. */
function isOnlyIfMissing({ branch }: CommandPart | FilePart, written: FilePart[], { source = '' }: Analysis): boolean {
  if (!branch || written.length === 0) return false
  return [...source.matchAll(IF_MISSING)].some(([, negated, orElse]) => (negated ?? orElse) === written[0]!.word.value)
}

function removalsOf(command: CommandPart, analysis: Analysis): Action[] {
  const { invocation, files } = command
  const reach = { folders: isRecursive(command), followsLinks: invocation.identity.family === 'shred' }
  const actions = files.flatMap(file => (file.access === 'remove' ? actionsOn('remove', file, analysis, reach) : []))
  // `Remove-Item * -Include *.log` takes only some of what it names.
  const only = filtersOf(invocation).flatMap(({ value }) => value.split(','))
  if (only.length === 0) return actions
  return actions.map(action => {
    if (action.does === 'unresolved') return action
    const { root } = action.target
    const takes = (path: string): boolean => hasName(below(posix.dirname(root), path, analysis.place) ?? '', only)
    return { does: 'remove', target: { root, takes } }
  })
}

function isRecursive({ invocation, piped, step }: CommandPart): boolean {
  switch (invocation.identity.family) {
    case 'rm':
      return invocation.has('-r')
    case 'remove-item':
      if (piped && PIPES_ONLY_FILES.test(step.pipeline ?? '')) return false
      return invocation.has('-recurse') || piped !== undefined
    case 'rmdir':
      return invocation.operands.some(({ value }) => value.toLowerCase() === '/s')
    default:
      return !['unlink', 'shred', 'find'].includes(invocation.identity.family)
  }
}
