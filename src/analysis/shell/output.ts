import { posix } from 'node:path'
import type { Locator } from '../locations.ts'
import { nameSet } from '../names.ts'
import type { CommandPart } from '../parts.ts'
import { below, resolve, slashed } from '../paths.ts'
import type { Invocation } from '../programs/invocation.ts'
import { foldersOf } from './state.ts'
import type { Frame, Output, ShellState } from './state.ts'
import { joinWords, literal, NUMBER, UNKNOWN } from './steps.ts'
import type { SimpleCommand, Word } from './steps.ts'
import { concat, expand } from './variables.ts'

const PRINTS_NOTHING = nameSet('cd set-location export set true false : test [ read local mkdir')
const PRINTS_TEXT = nameSet('echo printf write-output')
const PRINTS_NUMBER = nameSet('date get-date seq wc expr nproc get-random')
const KEEPS_LINES = nameSet('cat sort tac tee sort-object')
const PICKS_LINES = nameSet('grep rg head tail uniq shuf where-object select-object')
/** Options with which such a program prints something else than whole lines: `grep -o`, `head -c`, `-Expand Name`. */
const CUTS_LINES = /^(-[a-z]{0,2}[oc][a-z]?|--only-matching|(Base)?Name)$/i
const COMMIT: Word = { value: '[0-9a-f][0-9a-f][0-9a-f][0-9a-f]*[0-9a-f]', kind: 'glob', some: true }

/** A text as its lines, which `echo -e` and `printf` may spell with `\n`. */
export const lines = (word: Word): Word[] =>
  word.kind === 'dynamic'
    ? [word]
    : word.value
        .split(/\r?\n|\\[n0]/)
        .filter(Boolean)
        .map(value => ({ ...word, value }))

/** A search may find nothing, which makes `lib/$(…)` the folder itself. */
export function valuesPrinted(output: Output | undefined): Word[] {
  const words = output?.words() ?? [UNKNOWN]
  const mayBeNone = words.every(({ kind, some, value }) => (some || kind === 'glob') && !value.startsWith('[0-9'))
  return mayBeNone ? [...words, { ...literal(''), some: true }] : words
}

/** The files that a cmdlet takes from its pipeline. To `Select-String`, what isn't a file is text to search. */
export function itemsPipedTo({ syntax, program }: Invocation, step: SimpleCommand, frame: Frame): Word[] | undefined {
  if (syntax.style !== 'cmdlet' || program.files === 'none' || step.pipeline === undefined) return undefined
  const words = frame.input?.words() ?? [UNKNOWN]
  return program.patternUnless === undefined ? words : words.filter(word => word.kind !== 'dynamic')
}

/** What a command prints, for a substitution or the next command in a pipeline. */
export function outputOf(part: CommandPart, state: ShellState, frame: Frame, locator: Locator): Output | undefined {
  const { identity, operands } = part.invocation
  if (PRINTS_NOTHING.has(identity.family)) return undefined
  const values = (words: Word[]): Word[] =>
    words.flatMap(word => expand(word, state, frame)).flatMap(word => locator.matching(word, part))
  const words = (): Word[] =>
    (identity.origin === 'local' || part.remote ? undefined : printed(part, frame, values, locator)) ?? [UNKNOWN]
  if (identity.family === 'cat' && operands.length === 0) return { words, text: part.input }
  const said = PRINTS_TEXT.has(identity.family) ? wordsSaid(part) : undefined
  return { words, text: said && joinWords(said.map(word => ({ ...word, value: word.value.replaceAll('\\n', '\n') }))) }
}

/** Undefined for a `printf` that does more than print its arguments. */
function wordsSaid({ invocation: { identity, words } }: CommandPart): Word[] | undefined {
  const [first, ...rest] = words.slice(1)
  if (identity.family !== 'printf') return /^-[neE]+$/.test(first?.value ?? '') ? rest : words.slice(1)
  if (/^%s(\\[n0]| )?$/.test(first?.value ?? '')) return rest.map(word => concat(word, literal('\n')))
  return first && !first.value.includes('%') ? [first] : undefined
}

function printed(
  part: CommandPart,
  { input, place }: Frame,
  values: (words: Word[]) => Word[],
  locator: Locator,
): Word[] | undefined {
  const { invocation, finding, directory } = part
  const { identity, subcommands, words } = invocation
  const operands = [...invocation.valuesOf('-path'), ...invocation.operands, ...invocation.valuesOf('-childpath')]
  const absolute = (word: Word): Word[] =>
    word.kind === 'dynamic' || !directory.known
      ? [UNKNOWN]
      : foldersOf(directory).map(folder => ({
          ...word,
          value: resolve(folder, word.value.replaceAll('\\', '/'), place),
        }))
  const each = (edit: (path: string) => string, given = operands.slice(0, 1)): Word[] =>
    values(given).map(word => (word.kind === 'dynamic' ? UNKNOWN : { ...word, value: edit(word.value) }))
  switch (identity.family === 'git' ? `git ${subcommands[0]}` : identity.family) {
    case 'pwd':
    case 'get-location':
      return absolute(literal('.'))
    case 'realpath':
    case 'readlink':
    case 'resolve-path':
      return values(operands).flatMap(absolute)
    case 'dirname':
      return each(posix.dirname)
    case 'basename':
      return invocation.flags.length > 0 ? undefined : each(path => posix.basename(path, operands[1]?.value))
    case 'join-path':
      return values([concat(...operands.flatMap((word, at) => (at > 0 ? [literal('/'), word] : word)))])
    case 'mktemp':
    case 'new-temporaryfile':
      if (invocation.has('-p', '--tmpdir')) return undefined
      return operands[0] && !invocation.has('-t')
        ? values(operands)
        : [literal(`${slashed(place.temp[0]!, place)}/tmp.XXXXXXXXXX`)]
    case 'ls':
      if (invocation.has('-R', '-l')) return undefined
      return (operands.length > 0 ? values(operands) : [literal('.')]).flatMap(word => {
        const is = word.kind === 'literal' && locator.look(resolve(directory.path, word.value, place)).is
        if (is === 'missing') return { ...word, some: true }
        if (is !== 'folder' || invocation.has('-d')) return word
        const globs = invocation.has('-a', '-A') ? ['*', '.*'] : ['*']
        return each(
          posix.basename,
          globs.map(glob => ({ value: `${word.value}/${glob}`, kind: 'glob' })),
        )
      })
    case 'git rev-parse':
      if (!invocation.has('--show-toplevel'))
        return words.some(word => /^--(show|git|abbrev|abs)/.test(word.value)) ? undefined : [COMMIT]
      // The deepest root, since a worktree may lie inside the main checkout.
      return absolute(literal('.')).map(word => {
        const roots = place.roots.filter(root => below(root, word.value, place) !== undefined)
        return roots.length > 0 ? literal(slashed(roots.toSorted().at(-1)!, place)) : UNKNOWN
      })
    case 'git merge-base':
      return [COMMIT]
  }
  if (PRINTS_NUMBER.has(identity.family)) return [NUMBER]
  if (PRINTS_TEXT.has(identity.family)) {
    const said = wordsSaid(part)
    return said && values(said).flatMap(lines)
  }
  const isFilter = input && part.files.every(file => file.access !== 'read')
  if (finding?.lists && !(isFilter && PICKS_LINES.has(identity.family))) {
    // A cmdlet's items know their whole path.
    return invocation.syntax.style === 'cmdlet' ? values(finding.lists).flatMap(absolute) : values(finding.lists)
  }
  if (!isFilter) return undefined
  if (KEEPS_LINES.has(identity.family)) return input.words()
  const some = input.words().map((word): Word => ({ ...word, some: true }))
  const cuts = identity.family !== 'where-object' && words.some(word => CUTS_LINES.test(word.value))
  return PICKS_LINES.has(identity.family) && !cuts ? some : [...some, UNKNOWN]
}
