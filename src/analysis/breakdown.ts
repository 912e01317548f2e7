import type { Breakdown } from './facts.ts'
import { Locator } from './locations.ts'
import type { Part, Role } from './parts.ts'
import { isAbsolute, resolve, slashed } from './paths.ts'
import { filesInPatch } from './patches.ts'
import type { Patched } from './patches.ts'
import { reachesNode } from './run-code.ts'
import { expandBraces } from './shell/braces.ts'
import { literal } from './shell/steps.ts'
import type { Shell } from './shell/steps.ts'
import { walk } from './shell/walk.ts'
import { guessUse } from './tool-names.ts'
import { builtInTool, canonicalToolName, toolOf } from './tools.ts'
import type { Tool } from './tools.ts'
import type { Call, Effect, Place } from './types.ts'

type Head = Omit<Breakdown, 'parts'> & { locator: Locator }
type Body = Partial<Breakdown> & { parts: Part[] }

/** `path`, `pathInProject`, `file_path`, `oldPaths`, `fileName` and their like. */
const PATH_ARGUMENT = /^paths?|(^|_)(file)?paths?$|Paths?$|^(files?|file_?[nN]ame|source|destination|dir|directory)$/

const whole = (role: Role): Part[] => [{ kind: 'tool', role }]
const unknown = (text = ''): Part[] => [{ kind: 'unknown', role: 'change', text }]

export function breakDown(call: Call, place: Place): Breakdown {
  const name = canonicalToolName(call.tool)
  const tool = toolOf(call.tool)
  const head: Omit<Breakdown, 'parts'> = {
    tool: name,
    toolName: call.tool,
    kind: tool.kind,
    arguments: typeof call.arguments === 'object' && call.arguments ? (call.arguments as Head['arguments']) : {},
    place,
    start: { path: slashed(place.directory ?? place.workspace, place), known: place.directory !== null },
  }
  const locator = new Locator(place)
  try {
    const body = bodyOf(tool, { locator, ...head })
    return { tooLarge: locator.isOverrun, ...head, ...body }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    return { ...head, parts: unknown(), tooLarge: true }
  }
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
      return oneFile(call, text(tool.path) ?? text('path'), tool.access, call.tool === 'write')
    case 'editor':
      return oneFile(call, text('path'), text('command') === 'view' ? 'read' : 'write', text('command') === 'create')
    case 'patch': {
      const parts = filesInPatch(text('input') ?? text('patch') ?? '').map(file => filePart(call, 'change', file))
      return { parts: parts.length > 0 ? parts : unknown() }
    }
    case 'search': {
      const folder = text('path') ?? '.'
      // `**/*.md` asks for no more than `*.md`, and `*` for no file in particular.
      const include = text('include')?.replace(/^(\*\*\/)*(\*+$)?/, '')
      const globs = include ? expandBraces({ value: `${folder}/${include}`, kind: 'glob' }) : []
      const included = globs.map(glob => call.locator.file('implied', 'read', glob, { directory: call.start }))
      return { parts: [filePart(call, 'read', { path: folder, access: 'read' }), ...included] }
    }
    case 'program': {
      const source = text('code') ?? text('script') ?? ''
      return { source, parts: reachesNode(source) || text('sandbox_permissions') ? unknown(source) : whole('read') }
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

/** A tool that the table lacks is taken to use the files in arguments such as `path`, or `path` in a list of edits. */
function guessedFiles(call: Head, effect: Effect): Part[] {
  const given = Object.entries(call.arguments)
  const nested = given.flatMap(([, value]) =>
    [value].flat().flatMap(item => (typeof item === 'object' && item ? Object.entries(item) : [])),
  )
  // With a repository named, the file is on a server, and nothing here is lost.
  const isElsewhere = given.some(([name]) => /^(owner|repo|repository|project_id|bucket|host)$/.test(name))
  return [...given, ...nested].flatMap(([name, value]) => {
    if (!PATH_ARGUMENT.test(name)) return []
    const use = effect === 'read' ? { access: 'read' as const } : guessUse(call.toolName, name)
    const { access } = use
    const paths = [value].flat().filter(path => typeof path === 'string')
    return paths.map(path =>
      filePart(
        call,
        'implied',
        isElsewhere ? { path, access: access === 'remove' ? 'write' : access } : { path, ...use },
      ),
    )
  })
}

function filePart({ start, locator }: Head, role: Role, { path, ...use }: Patched): Part {
  return { ...locator.file(role, use.access, literal(path), { directory: start }), ...use }
}

function oneFile(call: Head, path: string | undefined, access: 'read' | 'write', replaces: boolean): Body {
  if (path === undefined) return { parts: access === 'write' ? unknown() : whole('read') }
  return { parts: [filePart(call, access === 'write' ? 'change' : 'read', { path, access, replaces })] }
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
  const walked = walk(source, shell, start, call.locator)
  if (walked.parts.length === 0) walked.parts = whole('read')
  return { shell, source, start, ...walked }
}

/** The terminal may be running anything, so the text is read as bash only for deny and ask rules. */
function typed(call: Head): Body {
  const body = script(call, 'bash', textOf(call, 'text'))
  const isKnown = body.parts.every(part => part.kind === 'command' && part.invocation.identity.origin === 'known')
  for (const part of body.parts) part.role = 'implied'
  const mayBePassword = /^\s*\S{4,}\s*$/.test(body.source ?? '') && !isKnown
  return { ...body, mayBePassword, parts: [...body.parts, ...unknown()] }
}
