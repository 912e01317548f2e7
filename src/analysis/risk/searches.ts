import { readdir } from 'node:fs/promises'
import { posix } from 'node:path'
import type { Analysis } from '../facts.ts'
import type { CommandPart, FilePart, Part } from '../parts.ts'
import type { Invocation } from '../programs/invocation.ts'
import { expandBraces } from '../shell/braces.ts'
import type { Place } from '../types.ts'
import { isSearch } from './discreet.ts'
import { generatedFolder } from './disposable.ts'
import { Flow } from './flow.ts'
import { holdsSecret } from './secret-files.ts'
import { stakesOf } from './stake.ts'
import type { Found, Stake } from './stake.ts'
import { hasName } from './targets.ts'
import { shown } from './zones.ts'

export type IsDenied = (path: string) => Promise<boolean>

/** They pass on whole lines, each still starting with its file's name. */
const KEEPS_NAMES = /^(head|tail|sort|tac|less|more|cat|select-object|sort-object|out-string)$/
/** Types for `rg -t` that take in no credential file. */
const SOURCE_TYPE =
  /^(ts|typescript|js|py|python|rust|go|java|kotlin|c|cpp|cs|csharp|ruby|php|swift|css|html|md|markdown|vue|svelte|sql)$/

/** Without the globs of `--include`, which only narrow a search. */
export const operandFiles = ({ files, invocation }: CommandPart): FilePart[] =>
  files.filter(({ word }) => !invocation.flags.some(flag => flag.value === word))

const foldersNamed = (part: CommandPart): string[] =>
  operandFiles(part).flatMap(file => file.locations.flatMap(({ real, is }) => (is === 'folder' ? real : [])))

/** The folders that a command searches through, printing the lines that it finds. */
export function foldersSearched(part: Part): string[] {
  if (part.kind !== 'command' || part.remote || !isSearch(part.invocation)) return []
  const { invocation, folders, step } = part
  const { family } = invocation.identity
  const recurses = invocation.has('-r') || invocation.flags.some(({ value }) => value?.value === 'recurse')
  if (family === 'select-string' || (family.endsWith('grep') && !recurses)) return []
  const named = operandFiles(part).flatMap(file => file.locations)
  const readsInput = named.length === 0 && /^(rg|ag|ack)$/.test(family) && (step.pipeline || step.input)
  // Git's operands may be commits or patterns, and a variable may name any folder.
  const searchesHere = family === 'git' || named.length === 0 || named.some(({ certain }) => !certain)
  return readsInput ? [] : [...(searchesHere ? folders : []), ...foldersNamed(part)]
}

/** The folders of a `diff -r` or a `git diff --no-index`, whose lines name no file. */
function foldersCompared(part: Part): string[] {
  if (part.kind !== 'command' || part.remote) return []
  const { invocation } = part
  const compares = /^((color)?diff|delta|difft)$/.test(invocation.identity.family) || invocation.has('--no-index')
  return compares && !isSearch(invocation) ? foldersNamed(part) : []
}

/** A search whose lines can't be told apart afterwards is a risk, if it can open a secret or denied file. */
export async function searchesAtStake(
  analysis: Analysis,
  isDenied: IsDenied | undefined,
  timeLimit: number,
): Promise<Stake[]> {
  const { parts, place, kind } = analysis
  const stakes: Stake[] = []
  for (const [index, part] of parts.entries()) {
    const compared = foldersCompared(part)
    const folders = [...foldersSearched(part), ...compared]
    if (part.kind !== 'command' || folders.length === 0) continue
    const canWithhold = compared.length === 0 && kind === 'shell' && namesFiles(part) && reachesModelWhole(part, parts)
    if (canWithhold || !new Flow(analysis).ofInput(index)) continue
    const walk = { search: part.invocation, isDenied, place, deadline: Date.now() + timeLimit }
    for (const folder of folders) stakes.push(...stakesOf(await guardedIn(folder, walk), index))
  }
  return stakes
}

/** Whether each line that a search prints starts with a path from a folder that is known, or is under one. */
function namesFiles(part: CommandPart): boolean {
  const { invocation: search, directory } = part
  const { family } = search.identity
  // `git grep a HEAD` puts the commit before each name.
  const hasCommit =
    family === 'git' &&
    operandFiles(part).some(({ word, locations }) => !word.value.includes('*') && locations[0]?.is === 'missing')
  const hasBareLines = search.has('--heading', '--pretty', '-p') && !search.has('-n', '--line-number')
  const hidesNames = search.has(
    '--no-filename',
    '--nofilename',
    '--json',
    '--full-name',
    '--field-match-separator',
    family === 'rg' ? '-I' : '-h',
  )
  return directory.known && !hasCommit && !hasBareLines && !hidesNames
}

function reachesModelWhole({ into }: CommandPart, parts: Part[]): boolean {
  const next = typeof into === 'number' ? parts[into] : undefined
  if (next?.kind !== 'command' || next.step.pipeline === undefined) return into === undefined
  const { invocation } = next
  const { family } = invocation.identity
  const keeps = isSearch(invocation)
    ? !invocation.has('-o', '-n', '-b', '-H')
    : family === 'cut'
      ? /^1?-\d+$/.test(invocation.valuesOf('-c')[0]?.value ?? '')
      : family === 'uniq' || family === 'cat'
        ? invocation.flags.length === 0
        : KEEPS_NAMES.test(family) && !invocation.has('-o') && !(family === 'tail' && invocation.has('-c'))
  return keeps && reachesModelWhole(next, parts)
}

interface Walk {
  search: Invocation
  isDenied: IsDenied | undefined
  place: Place
  deadline: number
}

async function guardedIn(root: string, { search, isDenied, place, deadline }: Walk): Promise<Found[]> {
  const { opens, enters, findsSecrets } = filtersOf(search)
  const found: Found[] = []
  const folders = [root]
  for (const folder of folders) {
    if (Date.now() > deadline)
      return [...found, [isDenied ? 'searchesDenied' : 'searchesSecret', `${shown(root, place)}/…`]]
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = posix.join(folder, entry.name)
      if (entry.isDirectory()) {
        if (enters(entry.name) && (isDenied || (entry.name !== '.git' && !generatedFolder(entry.name))))
          folders.push(path)
      } else if (!opens(entry.name)) continue
      else if (await isDenied?.(path)) found.push(['searchesDenied', shown(path, place)])
      else if (findsSecrets && holdsSecret(path)) found.push(['searchesSecret', shown(path, place)])
    }
    if (found.length > 0) break
  }
  return found
}

/** Which names a search's options let it open. A glob with a folder in it narrows nothing here. */
function filtersOf(search: Invocation): {
  opens(name: string): boolean
  enters(name: string): boolean
  findsSecrets: boolean
} {
  const { family } = search.identity
  const given = (...options: string[]): string[] =>
    options
      .flatMap(option => search.valuesOf(option))
      .flatMap(word => expandBraces(word))
      .map(({ value }) => value.replace(/^(!?)\*\*\/|\/(\*\*)?$/g, '$1'))
  const globs = given('--include', '-g')
  const only = globs.filter(glob => !glob.startsWith('!')).map(glob => posix.basename(glob).replace(/\?|\[.*\]/g, '*'))
  const left = globs.flatMap(glob => (glob.startsWith('!') ? glob.slice(1) : []))
  const isHidden = (name: string): boolean =>
    name.startsWith('.') && /^(rg|ag)$/.test(family) && !search.has('--hidden', '-.', '-u', '--unrestricted')
  const types = given('-t')
  return {
    opens: name =>
      (only.length > 0 ? hasName(name, only) : !isHidden(name)) && !hasName(name, [...left, ...given('--exclude')]),
    enters: name => (hasName(name, only) || !isHidden(name)) && !hasName(name, [...left, ...given('--exclude-dir')]),
    // Git searches what it tracks, which is no secret from anybody who has the repository.
    findsSecrets:
      family === 'git'
        ? search.has('--untracked', '--no-index')
        : types.length === 0 || !types.every(type => SOURCE_TYPE.test(type)),
  }
}
