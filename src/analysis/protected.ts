import type { Breakdown } from './facts.ts'
import type { CommandPart, FilePart, Part } from './parts.ts'
import { below, folded, slashed } from './paths.ts'
import type { Place } from './types.ts'

/** What dsh's home holds for the agent's own use. All else there is a log, a cache, a plugin or config. */
const UNPROTECTED = /^(skills|attachments|worktrees|workspaces)(\/|$)|^AGENTS\.md$/
/** These stay protected even if the workspace is one of them. */
const OWN_FOLDERS = /^(grant-ledger|sessions|storages|profiles|\.agent-presets)(\/|$)/i
const MENTIONS_HOME = /DSH_HOME|\.dsh(?![\w-]|[\\/]skills)/
/** Recognisable wherever they are, for a path of which only the end is known. */
const OWN_NAMES =
  /(^|\/)(cordis\.patch\.ya?ml|session(\.v\d+)?\.jsonl(\.zstd)?)$|(^|\/)grant-ledger\/|DSH_HOME|\/\.dsh\/(?!skills)/

/** Whether a call could change the journal, the session logs or dsh's config, and so grant itself anything. */
export function isProtected({ kind, tool, parts, place }: Breakdown): boolean {
  return kind === 'plugins' || tool === 'cordis_run' || parts.some(part => aimsAtDsh(part, place))
}

function aimsAtDsh(part: Part, place: Place): boolean {
  switch (part.kind) {
    case 'file':
      return isDshFile(part, place)
    case 'command':
      return part.changes && commandAimsAtDsh(part, place)
    case 'unknown':
      return mentionsHome(part.text, place)
    case 'tool':
      return false
  }
}

function commandAimsAtDsh(command: CommandPart, place: Place): boolean {
  const { identity, subcommands } = command.invocation
  if (identity.family === 'dsh' && subcommands[0] === 'plugin') return true
  // Run from there, a program may write there, unless its operands say where it writes.
  const { files = 'none' } = command.invocation.program
  if ((files === 'none' || files === 'read') && isInHome(command.directory.path, place)) return true
  // What is piped in may be a list of its files.
  if (command.feeder && mentionsHome(command.step.pipeline ?? '', place)) return true
  return mentionsHome(command.hidden ?? '', place) || command.files.some(file => isDshFile(file, place))
}

function isDshFile(file: FilePart, place: Place): boolean {
  if (file.access === 'read') return false
  return file.locations.some(location => {
    if (isInHome(location.path, place) || (!location.certain && OWN_NAMES.test(location.path))) return true
    if (file.access === 'unknown') return false
    const holdsHome =
      file.access === 'remove' && below(location.real, slashed(place.dshHome, place), place) !== undefined
    return holdsHome || isInHome(location.real, place)
  })
}

function isInHome(path: string, place: Place): boolean {
  const relative = below(place.dshHome, path, place)
  if (relative === undefined || UNPROTECTED.test(relative)) return false
  const isInOwnWorkspace =
    below(place.dshHome, slashed(place.workspace, place), place) && below(place.workspace, path, place) !== undefined
  return !isInOwnWorkspace || OWN_FOLDERS.test(relative)
}

const mentionsHome = (text: string, place: Place): boolean =>
  text !== '' &&
  (MENTIONS_HOME.test(text) ||
    folded(slashed(text, place), place).includes(folded(slashed(place.dshHome, place), place)))
