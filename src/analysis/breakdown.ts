import type { Breakdown } from './facts.ts'
import { Locator } from './locations.ts'
import type { Part, Role } from './parts.ts'
import { isAbsolute, resolve, slashed } from './paths.ts'
import { reachesNode } from './run-code.ts'
import { expandBraces } from './shell/braces.ts'
import { literal } from './shell/steps.ts'
import type { Shell } from './shell/steps.ts'
import { walk } from './shell/walk.ts'
import { builtInTool, canonicalToolName, guessTool, isNamedForWriting } from './tools.ts'
import type { Tool } from './tools.ts'
import type { Call, Effect, Place } from './types.ts'

type Head = Omit<Breakdown, 'parts'> & { locator: Locator }
type Body = Partial<Breakdown> & { parts: Part[] }

const PATCHED_FILE = /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |(?:\+\+\+ b|--- a)\/)(.+)$/gm
const PATH_ARGUMENT = /^paths?|(^|_)(file)?paths?$|Paths?$|^(files?|file_?[nN]ame|source|destination|dir|directory)$/

const whole = (role: Role): Part[] => [{ kind: 'tool', role }]
const unknown = (text = ''): Part[] => [{ kind: 'unknown', role: 'change', text }]

export function breakDown(call: Call, place: Place): Breakdown {
  const name = canonicalToolName(call.tool)
  const tool = builtInTool(name) ?? guessTool(call.tool)
  const head: Omit<Breakdown, 'parts'> = {
    tool: name,
    toolName: call.tool,
    kind: tool.kind,
    arguments: typeof call.arguments === 'object' && call.arguments ? (call.arguments as Head['arguments']) : {},
    place,
    start: { path: slashed(place.directory ?? place.workspace, place), known: place.directory !== null },
  }
  const locator = new Locator(place)
  const body = bodyOf(tool, { ...head, locator })
  return { ...head, ...body, tooLarge: body.tooLarge || locator.isOverrun }
}

function textOf(call: Head, name: string): string | undefined {
  const value = call.arguments[name]
  return typeof value === 'string' && value ? value : undefined
}

function bodyOf(tool: Tool, call: Head): Body {
  const text = (name: string): string | undefined => textOf(call, name)
  switch (tool.kind) {
    case 'shell':
      return script(call, tool.shell, text('command'))
    case 'terminal':
      return typed(call)
    case 'file':
      return { parts: files(call, tool.access, [text(tool.path) ?? text('path')], call.tool === 'write') }
    case 'editor':
      return {
        parts: files(call, text('command') === 'view' ? 'read' : 'write', [text('path')], text('command') === 'create'),
      }
    case 'patch': {
      const paths = [...(text('input') ?? '').matchAll(PATCHED_FILE)].map(match => match[1]!.trim())
      return { parts: files(call, 'write', paths) }
    }
    case 'search': {
      const folder = text('path') ?? '.'
      const include = text('include')
      const globs = include ? expandBraces({ value: `${folder}/${include}`, kind: 'glob' }) : []
      const included = globs.map(glob => call.locator.file('implied', 'read', glob, { directory: call.start }))
      return { parts: [...files(call, 'read', [folder]), ...included] }
    }
    case 'program': {
      const source = text('code') ?? text('script') ?? ''
      return { source, parts: reachesNode(source) ? unknown(source) : whole('read') }
    }
    case 'plugins':
      return { parts: whole(/^(list|get|search|inspect|status)/.test(text('action') ?? '') ? 'read' : 'change') }
    case 'agent':
      return { parts: whole('change') }
    case 'resource':
    case 'bookkeeping':
      return { parts: whole('read') }
    default:
      return { parts: [...whole(tool.kind), ...(builtInTool(call.tool) ? [] : guessedFiles(call, tool.kind))] }
  }
}

/** A tool that the table lacks is taken to use the files in arguments such as `path`. */
function guessedFiles({ arguments: given, toolName, start, locator }: Head, effect: Effect): Part[] {
  const access = effect === 'read' ? 'read' : isNamedForWriting(toolName) ? 'write' : 'unknown'
  return Object.keys(given)
    .flatMap(name => (PATH_ARGUMENT.test(name) ? [given[name]].flat() : []))
    .filter(path => typeof path === 'string')
    .map(path => locator.file('implied', access, literal(path), { directory: start }))
}

function files(
  { start, locator }: Head,
  access: 'read' | 'write',
  paths: (string | undefined)[],
  replaces = false,
): Part[] {
  const role = access === 'write' ? 'change' : 'read'
  if (paths[0] === undefined) return access === 'write' ? unknown() : whole(role)
  return paths.map(path => ({ ...locator.file(role, access, literal(path!), { directory: start }), replaces }))
}

function script(call: Head, shell: Shell, source: string | undefined): Body {
  if (source === undefined) return { shell, parts: unknown() }
  const { place } = call
  const workdir = textOf(call, 'workdir')
  const start = workdir
    ? {
        path: resolve(call.start.path, workdir, place),
        known: call.start.known || isAbsolute(slashed(workdir, place), place),
      }
    : call.start
  const { parts, ...rest } = walk(source, shell, start, call.locator)
  return { shell, source, start, ...rest, parts: parts.length > 0 ? parts : whole('read') }
}

/** The terminal may be running anything, so the text is read as bash only for deny and ask rules. */
function typed(call: Head): Body {
  const body = script(call, 'bash', textOf(call, 'text'))
  const isKnown = body.parts.every(part => part.kind === 'command' && part.invocation.identity.origin === 'known')
  for (const part of body.parts) part.role = 'implied'
  const mayBePassword = /^\s*\S{4,}\s*$/.test(body.source ?? '') && !isKnown
  return { ...body, mayBePassword, parts: [...body.parts, ...unknown()] }
}
