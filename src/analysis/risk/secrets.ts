import { posix } from 'node:path'
import type { Analysis } from '../facts.ts'
import type { FilePart, Location, Part } from '../parts.ts'
import { filesNamed } from '../programs/files.ts'
import type { Action } from './actions.ts'
import { Flow } from './flow.ts'
import type { Fate } from './flow.ts'
import { readByCode } from './inline-code.ts'
import { holdsSecret, isSecretFile } from './secret-files.ts'
import { stakesOf } from './stake.ts'
import type { Found, Stake } from './stake.ts'
import { hasName } from './targets.ts'
import { inProject, isTemporary, shown } from './zones.ts'

const SENDING_TOOL = /upload|send|attach|post|share/i
const SENDING_CODE = /\b(requests|urllib|httpx|axios|socket|https?\.request)\b|fetch\(/

/** The credential files that a part shows to the model, sends away or replaces. */
export function secretsAtStake(
  part: Part,
  index: number,
  actions: Action[],
  analysis: Analysis,
  created: ReadonlySet<string>,
): Stake[] {
  const { place } = analysis
  const found: Found[] = []
  for (const [names, fate] of secretsRead(part, index, analysis)) {
    if (fate) found.push(...names.map((name): Found => [fate === 'sent' ? 'sendsSecret' : 'readsSecret', name]))
  }
  for (const action of actions) {
    if (action.does === 'unresolved' || action.does === 'remove') continue
    const { root } = action.target
    if (holdsSecret(root) && place.kindOf?.(root) === 'file' && !created.has(root) && !isTemporary(root, place)) {
      found.push(['overwritesSecret', shown(root, place)])
    }
  }
  return stakesOf(found, index)
}

function secretsRead(part: Part, index: number, analysis: Analysis): [names: string[], fate: Fate][] {
  const { parts, place, kind, mcp, toolName } = analysis
  const read = (files: FilePart[], fateOf: () => Fate): [string[], Fate][] => {
    const secret = files.filter(file => file.access !== 'write' && file.access !== 'remove' && mayBeSecret(file))
    const fate = secret.length > 0 ? fateOf() : undefined
    return fate ? [[secret.flatMap(file => namesOf(file, fate, part, index, analysis)), fate]] : []
  }
  const inCode = (code: string | undefined, directory = analysis.start): [string[], Fate][] =>
    code
      ? read(readByCode(code, directory, place), () =>
          SENDING_CODE.test(code) ? 'sent' : /print|console\.|puts|echo|return|::/.test(code) ? 'shown' : undefined,
        )
      : []
  switch (part.kind) {
    case 'tool':
      return []
    case 'unknown':
      return inCode(part.text)
    case 'file':
      if (part.shell) return read([part], () => new Flow(parts).ofOutput(index))
      // What the search tool finds in a folder is withheld from its result.
      if (kind === 'search' && index > 0) return []
      return read([part], () =>
        mcp && SENDING_TOOL.test(toolName.split('__').at(-1)!)
          ? 'sent'
          : part.access === 'read' && !/list|info|stat|tree|search_files/i.test(mcp ? toolName : '')
            ? 'shown'
            : undefined,
      )
    case 'command': {
      if (!part.remote)
        return [...read(part.files, () => new Flow(parts).ofInput(index)), ...inCode(part.hidden, part.directory)]
      const names = filesNamed(part).flatMap(([access, { value }]) =>
        access === 'read' && isSecretFile(value) ? value : [],
      )
      return names.length > 0 ? [[names, new Flow(parts).ofInput(index)]] : []
    }
  }
}

const mayBeSecret = ({ locations, inside = [] }: FilePart): boolean =>
  locations.some(({ path, real }) => isSecretFile(path) || (real !== path && isSecretFile(real))) ||
  inside.some(isSecretFile)

function namesOf(file: FilePart, fate: Fate, part: Part, index: number, { parts, place }: Analysis): string[] {
  // A file of the project's that isn't there can show nothing, unless an earlier command makes it.
  const isAbsent = ({ path, real, is, certain }: Location): boolean =>
    certain &&
    fate === 'shown' &&
    inProject(path, place) !== undefined &&
    (is === 'pattern'
      ? file.unlisted.length === 0
      : place.kindOf?.(real) === 'missing' && !parts.slice(0, index).some(({ role }) => role === 'change'))
  const own = file.locations.filter(each => (holdsSecret(each.path) || holdsSecret(each.real)) && !isAbsent(each))
  const matches = own.filter(({ is }) => is !== 'pattern')
  const left =
    part.kind === 'command' ? part.invocation.valuesOf('--exclude').map(({ value }) => posix.basename(value)) : []
  const inside =
    fate === 'sent'
      ? (file.inside ?? []).filter(path => !hasName(inProject(path, place) ?? path, left) && holdsSecret(path))
      : []
  return [...(matches.length > 0 ? matches : own).map(({ path }) => path), ...inside].map(path => shown(path, place))
}
