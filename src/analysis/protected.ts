import type { Breakdown } from './facts.ts'
import { areaOf } from './globs.ts'
import { isWritten } from './locations.ts'
import { namesOwnAddress } from './own-address.ts'
import type { CommandPart, FilePart, Location, Part } from './parts.ts'
import { below, folded, real, slashed } from './paths.ts'
import type { Word } from './shell/steps.ts'
import type { Place } from './types.ts'
import { matchesWildcard } from './wildcard.ts'

/** What dsh's home holds for the agent's own use. All else there is a log, a cache, a plugin or config. */
const UNPROTECTED = /^(skills|attachments|worktrees|workspaces)(\/|$)|^AGENTS\.md$/
/** These stay protected even if the workspace is one of them. */
const OWN_FOLDERS = /^(grant-ledger|sessions|storages|profiles|\.agent-presets)(\/|$)/i
/** `$DSH_HOME`, another of dsh's variables that holds a path in it, or `~/.dsh`. */
const MENTIONS_HOME = /DSH_(HOME|SESSION_JSONL|PROFILE_DIR)|(?<![\w-])\.dsh(?![\w-]|[\\/]skills)/
/** Recognisable wherever they are, for a path of which only the end is known: `$d/cordis.patch.yml`. */
const OWN_NAMES = /(^|\/)(cordis\.patch\.ya?ml|session(\.v\d+)?\.jsonl(\.zstd)?)$|(^|\/)grant-ledger\//
const SAMPLE_NAMES = ['cordis.patch.yml', 'session.jsonl.zstd', 'a.jsonl']
const POLICY_FILE = /\/\.dsh\/grants\.yml$/i
/** In a command's words: `pnpm dsh plugin add`, or this plugin's own `grants revoke`. */
const MANAGES_DSH = /(^|[ /])dsh(@\S+|\.exe|\.cmd)? (\S+ ){0,4}plugin( |$)|dsh-grant-ledger\S* (\S+ ){0,4}revoke( |$)/
const MAX_PROFILES = 50

/** Whether a call could change the journal, the session logs, a config or a policy, and so grant itself anything. */
export function isProtected(call: Breakdown, files: FilePart[], changes: boolean): boolean {
  const { kind, tool, parts, place, source = '' } = call
  if (namesOwnAddress(call, changes)) return true
  if (!changes) return false
  if (kind === 'plugins' || tool === 'cordis_run' || parts.some(part => aimsAtDsh(part, place))) return true
  const written = files.filter(isWritten)
  // A file that the script works out may be one of those that it speaks of.
  if (written.some(file => file.unlisted.some(area => area.folder === '/')) && mentionsOwn(source, place)) return true
  const linked = written.length > 0 ? ownFiles(place) : place.configFiles.map(path => slashed(path, place))
  return files.some(file => file.access !== 'read' && isOwnFile(file, linked, place))
}

function aimsAtDsh(part: Part, place: Place): boolean {
  if (part.kind === 'unknown') return mentionsOwn(part.text, place)
  return part.kind === 'command' && part.changes && commandAimsAtDsh(part, place)
}

function commandAimsAtDsh({ invocation, folders, feeder, step, hidden = '' }: CommandPart, place: Place): boolean {
  if (managesDsh(invocation.words)) return true
  // Run from there, a program may write there, unless its operands say where it writes.
  const { files = 'none' } = invocation.program
  if ((files === 'none' || files === 'read') && folders.some(folder => isInHome(folder, place))) return true
  // What is piped in may be a list of its files.
  return mentionsOwn(hidden, place) || (feeder !== undefined && mentionsOwn(step.pipeline ?? '', place))
}

function managesDsh(words: Word[]): boolean {
  if (!words.some(({ value }) => value.includes('dsh'))) return false
  const start = words.slice(0, 12).map(({ value }) => (/\s/.test(value) ? '…' : value.slice(-100)))
  return MANAGES_DSH.test(start.join(' '))
}

/** The real paths of the config and policy files, and of the home's folders, any of which may be a link. */
function ownFiles(place: Place): string[] {
  const home = slashed(place.dshHome, place)
  const profiles = (place.list?.(`${home}/profiles`, MAX_PROFILES) ?? []).map(
    ({ name }) => `profiles/${name}/cordis.patch.yml`,
  )
  const inHome = ['cordis.patch.yml', 'profiles', 'sessions', 'grant-ledger', ...profiles].map(
    name => `${home}/${name}`,
  )
  const policy = `${place.checkout}/.dsh/grants.yml`
  const own = [...place.configFiles, ...inHome, ...(place.kindOf?.(policy) === 'file' ? [policy] : [])]
  return [home, ...[...new Set(own)].map(path => real(path, place))]
}

function isOwnFile({ access, locations, inside = [] }: FilePart, own: string[], place: Place): boolean {
  const home = slashed(place.dshHome, place)
  const isOwn = (path: string): boolean =>
    isInHome(path, place) ||
    POLICY_FILE.test(path) ||
    own.some(each => below(home, each, place) === undefined && below(each, path, place) !== undefined)
  const reaches = (location: Location): boolean =>
    isOwn(location.path) ||
    isOwn(location.real) ||
    (!location.certain && OWN_NAMES.test(location.path)) ||
    (access === 'remove' && own.some(each => below(location.real, each, place) !== undefined)) ||
    (access !== 'unknown' && searchesHome(location.path, place))
  return locations.some(reaches) || (access === 'write' && inside.some(isOwn))
}

/** A search from above dsh's home, such as `find ~ -name '*.yml'`, may find its files. */
function searchesHome(path: string, place: Place): boolean {
  if (!path.includes('/**')) return false
  const { folder, name } = areaOf(path)
  return (
    below(folder, slashed(place.dshHome, place), place) !== undefined &&
    SAMPLE_NAMES.some(sample => matchesWildcard(name, sample))
  )
}

function isInHome(path: string, place: Place): boolean {
  const relative = below(place.dshHome, path, place)
  if (relative === undefined || UNPROTECTED.test(relative)) return false
  const isInOwnWorkspace =
    below(place.dshHome, slashed(place.workspace, place), place) && below(place.workspace, path, place) !== undefined
  return !isInOwnWorkspace || OWN_FOLDERS.test(relative)
}

function mentionsOwn(text: string, place: Place): boolean {
  if (text === '') return false
  const plain = folded(slashed(text, place), place)
  const paths = [place.dshHome, ...place.configFiles].map(path => slashed(path, place))
  return (
    MENTIONS_HOME.test(text) ||
    paths.some(path => plain.includes(folded(below(place.workspace, path, place) || path, place)))
  )
}
