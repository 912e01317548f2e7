import { LIMITS } from './limits.ts'
import { filePart, filesOf, isWritten, locate } from './locations.ts'
import type { Directory, FilePart, Part, Role } from './parts.ts'
import { resolve, slashed } from './paths.ts'
import { reachesNode } from './run-code.ts'
import { expandBraces } from './shell/braces.ts'
import { loadPowerShell, PowerShellNotLoaded } from './shell/powershell/grammar.ts'
import { literal } from './shell/steps.ts'
import type { Shell } from './shell/steps.ts'
import { Walk } from './shell/walk.ts'
import { summarize } from './summary.ts'
import { builtInTool, canonicalToolName, guessTool, isNamedForWriting } from './tools.ts'
import type { Tool } from './tools.ts'
import type { Call, Effect, Place } from './types.ts'

const ESCALATING_TOOLS = new Set<Tool['kind']>(['shell', 'file', 'editor', 'patch'])
const PATCHED_FILE = /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |(?:\+\+\+ b|--- a)\/)(.+)$/gm
const PATH_ARGUMENT = /^paths?|(^|_)(file)?paths?$|Paths?$|^(files?|file_?[nN]ame|source|destination|dir|directory)$/

/** What one call would do. */
export class Analysis {
  readonly effect: Effect
  /** It is a change that uses budget. */
  readonly counts: boolean
  readonly mcp: boolean
  /** The sandbox mode that it asks for. */
  readonly escalation: string | undefined
  /** Where it would leave a persistent shell, if it moves it; `null` when that is unknown. */
  directory: string | null | undefined

  readonly tool: string
  readonly toolName: string
  readonly kind: Tool['kind']
  readonly arguments: Record<string, unknown>
  readonly place: Place
  readonly parts: Part[]
  /** Where it starts. */
  start: Directory
  shell: Shell | undefined
  /** The command or program, for a tool that runs one. */
  source: string | undefined
  /** It types one strange word into a terminal, as when answering a prompt. */
  mayBePassword = false

  constructor(call: Call, place: Place) {
    this.toolName = call.tool
    this.tool = canonicalToolName(call.tool)
    this.mcp = this.tool.startsWith('mcp__')
    this.arguments =
      typeof call.arguments === 'object' && call.arguments ? (call.arguments as typeof this.arguments) : {}
    this.place = place
    this.start = { path: slashed(place.directory ?? place.workspace, place), known: place.directory !== null }
    const tool = builtInTool(this.tool) ?? guessTool(call.tool)
    this.kind = tool.kind
    this.parts = this.partsOrUnknown(tool)
    this.counts = this.parts.some(part => part.role === 'change')
    this.effect = this.counts ? 'change' : 'read'
    this.escalation = ESCALATING_TOOLS.has(tool.kind) ? this.text('sandbox_permissions') : undefined
  }

  /** One line for the log, without secrets or file content. */
  get summary(): string {
    return summarize(this)
  }

  /** The real paths that it is known to change. */
  get targets(): string[] {
    const locations = this.files.filter(isWritten).flatMap(file => locate(file, this.place))
    const paths = new Set(locations.filter(location => location.certain).map(location => location.real))
    return [...paths].map(path => (this.place.platform === 'win32' ? path.replaceAll('/', '\\') : path))
  }

  get files(): FilePart[] {
    return this.parts.flatMap(part => (part.kind === 'file' ? part : part.kind === 'command' ? filesOf(part) : []))
  }

  private text(name: string): string | undefined {
    const value = this.arguments[name]
    return typeof value === 'string' && value ? value : undefined
  }

  private partsOrUnknown(tool: Tool): Part[] {
    try {
      return this.partsOf(tool)
    } catch (error) {
      if (error instanceof PowerShellNotLoaded) throw error
      if (tool.kind === 'shell') this.directory = null
      return [{ kind: 'unknown', role: 'change', text: this.source ?? '' }]
    }
  }

  private partsOf(tool: Tool): Part[] {
    switch (tool.kind) {
      case 'shell':
        return this.shellParts(tool.shell, this.text('command'))
      case 'terminal': {
        // The terminal may be running anything, so the text is read as bash only for deny and ask rules.
        this.start = { ...this.start, known: false }
        const typed = this.shellParts('bash', this.text('text'))
        this.directory = undefined
        for (const part of typed) part.role = 'implied'
        this.mayBePassword = /^\s*\S{4,}\s*$/.test(this.source ?? '') && !typed.every(isKnownCommand)
        return [...typed, { kind: 'unknown', role: 'change', text: '' }]
      }
      case 'file':
        return this.fileParts(tool.access, [this.text(tool.path) ?? this.text('path')])
      case 'editor':
        return this.fileParts(this.text('command') === 'view' ? 'read' : 'write', [this.text('path')])
      case 'patch':
        return this.fileParts(
          'write',
          [...(this.text('input') ?? '').matchAll(PATCHED_FILE)].map(match => match[1]!.trim()),
        )
      case 'search': {
        const [folder, include] = [this.text('path') ?? '.', this.text('include')]
        const included = (include ? expandBraces(include) : []).map(glob =>
          filePart('implied', 'read', { value: `${folder}/${glob}`, kind: 'glob' }, { directory: this.start }),
        )
        return [...this.fileParts('read', [folder]), ...included]
      }
      case 'program':
        this.source = this.text('code') ?? this.text('script') ?? ''
        return reachesNode(this.source) ? [{ kind: 'unknown', role: 'change', text: this.source }] : whole('read')
      case 'plugins':
        return whole(/^(list|get|search|inspect|status)/.test(this.text('action') ?? '') ? 'read' : 'change')
      case 'bookkeeping':
        return whole('read')
      default:
        return [...whole(tool.kind), ...(builtInTool(this.tool) ? [] : this.guessedFiles(tool.kind))]
    }
  }

  /** A tool that the table lacks is taken to use the files in arguments such as `path`. */
  private guessedFiles(effect: Effect): Part[] {
    const parts: Part[] = []
    for (const name in this.arguments) {
      if (!PATH_ARGUMENT.test(name)) continue
      const access = effect === 'read' ? 'read' : isNamedForWriting(this.toolName) ? 'write' : 'unknown'
      for (const path of [this.arguments[name]].flat().slice(0, LIMITS.expansions)) {
        if (typeof path === 'string') parts.push(filePart('implied', access, literal(path), { directory: this.start }))
      }
    }
    return parts
  }

  private fileParts(access: 'read' | 'write', paths: (string | undefined)[]): Part[] {
    const role = access === 'write' ? 'change' : 'read'
    if (paths[0] === undefined) return access === 'write' ? [{ kind: 'unknown', role, text: '' }] : whole(role)
    return paths.map(path => filePart(role, access, literal(path!), { directory: this.start }))
  }

  private shellParts(shell: Shell, source: string | undefined): Part[] {
    this.shell = shell
    this.source = source
    if (source === undefined) return [{ kind: 'unknown', role: 'change', text: '' }]
    const workdir = this.text('workdir')
    if (workdir)
      this.start = { path: resolve(slashed(this.place.workspace, this.place), workdir, this.place), known: true }
    const walk = new Walk(this.start, this.place)
    walk.script(source, { shell, depth: 0 })
    const { directory } = walk.scope
    if (directory !== this.start) this.directory = directory.known && !directory.oneOfMany ? directory.path : null
    return walk.parts.length > 0 ? walk.parts : whole('read')
  }
}

const isKnownCommand = (part: Part): boolean => part.kind === 'command' && part.invocation.identity.origin === 'known'

const whole = (role: Role): Part[] => [{ kind: 'tool', role }]

/** Never throws. It returns a promise only while the PowerShell parser has yet to load. */
export function analyze(call: Call, place: Place): Analysis | Promise<Analysis> {
  try {
    return new Analysis(call, place)
  } catch {
    return loadPowerShell().then(() => new Analysis(call, place))
  }
}
