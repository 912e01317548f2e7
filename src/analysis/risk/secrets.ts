import { posix } from 'node:path'
import type { Analysis } from '../facts.ts'
import type { FilePart, Location } from '../parts.ts'
import { filesNamed } from '../programs/files.ts'
import { isSecretName } from '../secrets.ts'
import type { Step } from './actions.ts'
import { fateInCode, Flow } from './flow.ts'
import type { Fate } from './flow.ts'
import { foldersSearched, operandFiles } from './searches.ts'
import { holdsSecret, isSecretFile } from './secret-files.ts'
import { stakesOf } from './stake.ts'
import type { Found, Stake } from './stake.ts'
import { hasName } from './targets.ts'
import { inProject, isTemporary, shown } from './zones.ts'

const SENDING_TOOL = /upload|send|attach|post|share/i
const LISTING_TOOL = /list|info|stat|tree|search_files/i

/** The credential files that a part shows to the model, sends away or replaces. */
export function secretsAtStake(step: Step): Stake[] {
  const { actions, isOwn, index } = step
  const { place } = step.analysis
  const replaced = actions
    .flatMap(action => (action.does === 'unresolved' || action.does === 'remove' ? [] : action.target.root))
    .concat(secretsRewritten(step))
    .filter(path => holdsSecret(path) && place.kindOf?.(path) === 'file' && !isOwn(path) && !isTemporary(path, place))
  return stakesOf(
    [
      ...exposedBy(step),
      ...forcedIntoGit(step),
      ...replaced.map((path): Found => ['overwritesSecret', shown(path, place)]),
    ],
    index,
  )
}

/** An edit that sets a secret's value, as `sed -i 's/^TOKEN=.*$/TOKEN=a/' .env` does, loses the old one. */
function secretsRewritten({ part }: Step): string[] {
  if (part.kind !== 'command' || !part.changes || !/^(sed|perl)$/.test(part.invocation.identity.family)) return []
  const names = part.invocation.words.flatMap(({ value }) => value.match(/\b\w+(?==\.[*+])/g) ?? [])
  const written = names.some(isSecretName) ? part.files.filter(({ access }) => access === 'write') : []
  return written.flatMap(({ locations }) => locations.map(({ real }) => real))
}

/** `git add -f` overrules the `.gitignore` that kept the file at home. */
function forcedIntoGit(step: Step): Found[] {
  const { part, analysis } = step
  if (part.kind !== 'command' || !part.changes || part.invocation.program.work !== 'add' || !part.invocation.has('-f'))
    return []
  return part.files.flatMap(file => secretsNamed(file, step)).map(path => ['stagesSecret', shown(path, analysis.place)])
}

function exposedBy(step: Step): Found[] {
  const { part, index, analysis } = step
  const flow = (): Flow => new Flow(analysis)
  switch (part.kind) {
    case 'tool':
      return []
    case 'unknown':
      return exposedByCode(step)
    case 'file':
      return exposed([part], step, () => (part.shell ? flow().ofOutput(index) : fateInTool(part, index, analysis)))
    case 'command': {
      const files = foldersSearched(part).length > 0 ? operandFiles(part) : part.files
      if (!part.remote) return [...exposed(files, step, () => flow().ofInput(index)), ...exposedByCode(step)]
      // Another machine's files can't be looked at.
      const names = filesNamed(part).flatMap(([access, { value }]) =>
        access === 'read' && isSecretFile(value) ? value : [],
      )
      return found(names, names.length > 0 ? flow().ofInput(index) : undefined)
    }
  }
}

const found = (names: string[], fate: Fate): Found[] =>
  fate ? names.map(name => [fate === 'sent' ? 'sendsSecret' : 'readsSecret', name]) : []

function fateInTool({ access }: FilePart, index: number, { kind, mcp, toolName }: Analysis): Fate {
  const name = mcp ? toolName.split('__').at(-1)! : ''
  if (SENDING_TOOL.test(name)) return 'sent'
  // What the search tool finds below its path is withheld from its result instead.
  return access === 'read' && !LISTING_TOOL.test(name) && !(kind === 'search' && index > 0) ? 'shown' : undefined
}

function exposedByCode(step: Step): Found[] {
  const { code, codeFiles, part } = step
  // `node -p` prints the value of its code.
  const isPrinted = part.kind === 'command' && part.invocation.has('-p')
  return exposed(codeFiles, step, () => fateInCode(code) ?? (isPrinted ? 'shown' : undefined))
}

/** The fate is worked out only if one of the files may be secret, which is rare. */
function exposed(files: FilePart[], step: Step, fateOf: () => Fate): Found[] {
  const suspects = files.filter(
    ({ access, locations, inside = [] }) =>
      (access === 'read' || access === 'unknown') &&
      (locations.some(({ path, real }) => isSecretFile(path) || (real !== path && isSecretFile(real))) ||
        inside.some(isSecretFile)),
  )
  const fate = suspects.length > 0 ? fateOf() : undefined
  const paths = suspects.flatMap(file =>
    fate === 'sent' ? [...secretsNamed(file), ...secretsInside(file, step)] : secretsNamed(file, step),
  )
  return found(
    paths.map(path => shown(path, step.analysis.place)),
    fate,
  )
}

/** Given the step, it leaves out the project's files that won't be there. */
function secretsNamed(file: FilePart, step?: Step): string[] {
  const all = file.locations.filter(
    each =>
      each.among !== 'tracked' && [each.path, each.real].some(holdsSecret) && !(step && isAbsent(each, file, step)),
  )
  const matches = all.filter(({ is }) => is !== 'pattern')
  return (matches.length > 0 ? matches : all).map(({ path }) => path)
}

function isAbsent({ path, real, is, certain }: Location, { unlisted }: FilePart, { index, analysis }: Step): boolean {
  const { parts, place } = analysis
  if (!certain || inProject(path, place) === undefined) return false
  if (is === 'pattern') return unlisted.length === 0
  // An earlier command may make it, as `vercel env pull` does.
  return place.kindOf?.(real) === 'missing' && !parts.slice(0, index).some(({ role }) => role === 'change')
}

function secretsInside({ inside = [] }: FilePart, { part, analysis }: Step): string[] {
  const excluded =
    part.kind === 'command' ? part.invocation.valuesOf('--exclude').map(({ value }) => posix.basename(value)) : []
  return inside.filter(path => holdsSecret(path) && !hasName(inProject(path, analysis.place) ?? path, excluded))
}
