import { LIMITS } from '../limits.ts'
import type { Locator } from '../locations.ts'
import { nameSet } from '../names.ts'
import type { CommandPart, Context, Directory, FilePart, Part, Role } from '../parts.ts'
import { namesFile } from '../programs/arguments.ts'
import { changesAnything, inspect } from '../programs/effect.ts'
import { filesNamed } from '../programs/files.ts'
import type { Access } from '../programs/files.ts'
import { Invocation } from '../programs/invocation.ts'
import { parseBash } from './bash.ts'
import { hijacksReader } from './environment.ts'
import { fedWords, inlineCode, toAssignment } from './launched.ts'
import { movesShell, Navigator } from './navigator.ts'
import type { Position } from './navigator.ts'
import { PowerShellNotLoaded } from './powershell/grammar.ts'
import { parsePowerShell } from './powershell/parse.ts'
import { joinWords, literal } from './steps.ts'
import type { Assignment, Shell, SimpleCommand, Step, Word } from './steps.ts'
import { Variables } from './variables.ts'

/** What a subshell copies. */
interface ShellState extends Position {
  environment: Assignment[]
}

/** How a command came to be run. */
interface Launch {
  shell: Shell
  depth: number
  feeder?: CommandPart
  inline?: boolean
  remote?: boolean
}

/** These run their command in the shell itself, where a `cd` or an `export` lasts. */
const IN_SAME_SHELL = nameSet('eval builtin command invoke-expression')
/** Built-ins, which no variable can make run other code. */
const LOADS_NOTHING = nameSet('export echo printf cd set unset true')

/** Follows a script's steps, and the scripts and commands that they launch, into one list of parts. */
export class Walk {
  readonly parts: Part[] = []
  state: ShellState
  private locator: Locator
  private navigator: Navigator
  private variables: Variables
  /** What the command at the head of the current pipeline lists. */
  private listed: Word[] | undefined
  private functions: string[] = []

  constructor(directory: Directory, locator: Locator) {
    const { place } = locator
    this.state = { directory, previous: undefined, pushed: [], environment: [] }
    this.locator = locator
    this.variables = new Variables(place)
    this.navigator = new Navigator(this.variables, place)
  }

  script(source: string, launch: Launch): void {
    const outerStates: ShellState[] = []
    for (const step of parseSafely(source, launch)) {
      switch (step.type) {
        case 'command':
          this.command(this.substitute(step.words), step, launch, step.assignments)
          break
        case 'redirect':
          if (namesFile(step.target)) this.redirect(step, launch)
          break
        case 'assign':
          this.assign(step)
          break
        case 'function':
          this.functions.push(step.name)
          break
        case 'enter-subshell':
          outerStates.push(this.state)
          break
        case 'leave-subshell':
          this.state = outerStates.pop()!
          break
        case 'unknown':
          this.parts.push({ kind: 'unknown', role: 'change', text: step.text })
      }
    }
  }

  private redirect({ access, target, replaces }: Step & { type: 'redirect' }, { shell, remote }: Launch): void {
    const context = { shell, directory: this.state.directory }
    if (!remote)
      this.parts.push({ ...this.file(access === 'write' ? 'change' : 'implied', access, target, context), replaces })
    else if (access === 'write') this.parts.push({ kind: 'unknown', role: 'change', text: '' })
  }

  private file(role: Role, access: Access, word: Word, context: Context): FilePart {
    return this.locator.file(role, access, word, context, this.variables.expand(word, context.directory.path))
  }

  private filesOf(part: CommandPart): FilePart[] {
    const uses = filesNamed(part).filter(([, { within, value, kind }]) => {
      const folder = { value: value.slice(0, value.lastIndexOf('/')), kind }
      return !within || this.locator.mayBeFolder(folder, part, this.variables.expand(folder, part.directory.path))
    })
    return uses.map(([access, word]) => this.file('implied', access, word, part))
  }

  private assign({ name, values, exported }: Step & { type: 'assign' }): void {
    this.variables.assign(name, values, this.state.directory.path)
    const assignment = { name, value: joinWords(values) }
    // Variables such as PATH are exported already.
    if (exported || name === 'PATH' || (name === name.toUpperCase() && hijacksReader(assignment))) {
      const others = this.state.environment.filter(other => other.name !== name)
      this.state = { ...this.state, environment: [...others, assignment].slice(-LIMITS.expansions) }
    }
  }

  /** Fills in the arguments that have one possible value. A command's name is never trusted to a variable. */
  private substitute(words: Word[]): Word[] {
    if (!words.some(word => word.kind === 'dynamic')) return words
    return words.flatMap((word, index) => {
      if (index === 0 || word.kind !== 'dynamic') return word
      const choices = this.variables.expand(word, this.state.directory.path)
      if (choices.some(choice => choice.kind === 'dynamic')) return word
      // A variable that holds options is split, as the shell would split it.
      if (choices.some(({ value }) => /(^| )-/.test(value)))
        return choices.flatMap(({ value }) => value.split(' ').map(literal))
      return choices.length === 1 ? choices : word
    })
  }

  private command(
    words: Word[],
    step: SimpleCommand,
    launch: Launch,
    own: Assignment[],
    isScript = false,
  ): CommandPart {
    if (launch.depth > LIMITS.launches || this.parts.length > LIMITS.nodes) throw new RangeError('Too many commands')
    const invocation = new Invocation(words, launch.shell, isScript)
    const finding = inspect(invocation)
    const environment = own.length > 0 ? [...this.state.environment, ...own] : this.state.environment
    const opaque =
      finding?.hidden !== undefined ||
      words[0]!.kind !== 'literal' ||
      invocation.subcommandWords.some(word => word.kind !== 'literal')
    const isFunction = invocation.identity.origin === 'unknown' && this.functions.includes(words[0]!.value)
    const changes = opaque || (!isFunction && changesAnything(invocation, finding))
    const directory = this.navigator.workingDirectory(this.state.directory, invocation, launch.shell)
    const part: CommandPart = {
      kind: 'command',
      role: 'read',
      shell: launch.shell,
      step,
      invocation,
      finding,
      changes,
      environment,
      opaque,
      directory,
      folders: [this.locator.look(directory.path).real],
      names: this.variables.expand(words[0]!, directory.path),
      hidden: finding?.hidden,
      runs: undefined,
      feeder: launch.feeder,
      inline: launch.inline ?? false,
      remote: launch.remote ?? false,
      piped: step.pipeline === undefined ? undefined : this.listed,
      files: [],
    }
    if (step.pipeline === undefined) this.listed = finding?.lists
    this.parts.push(part)
    const { runs, shell } = invocation.program
    if (runs || shell || finding?.launches || invocation.flags.some(flag => flag.option?.code))
      this.launchFrom(part, launch)
    else if (movesShell(invocation))
      this.state = { ...this.state, ...this.navigator.move(this.state, invocation, launch.shell) }
    if (!runs && !LOADS_NOTHING.has(invocation.identity.family) && environment.some(hijacksReader)) part.changes = true
    if (part.changes) part.role = 'change'
    if (!part.remote) part.files = this.filesOf(part)
    return part
  }

  private launchFrom(part: CommandPart, outer: Launch): void {
    const { invocation, finding, step } = part
    const { runs, shell } = invocation.program
    const launch = { ...outer, depth: outer.depth + 1, remote: outer.remote || runs === 'remote' }
    const before = this.state
    const first = this.parts.length
    const environment = [...part.environment, ...(invocation.assignments ?? []).map(toAssignment)]
    this.state = { ...before, directory: part.directory, environment }

    const code = inlineCode(part)
    if (finding?.launches) {
      for (const words of finding.launches) this.command(words, step, { ...launch, feeder: outer.feeder ?? part }, [])
    } else if (code && shell) this.inlineScript(code, part, { ...launch, shell, inline: true })
    else if (code) {
      part.changes = true
      part.hidden = code.value
      part.opaque ||= !invocation.flags.some(flag => flag.option?.code)
    } else if (invocation.launched.length > 0 && !invocation.flags.some(flag => flag.option?.reads)) {
      this.launchCommand(part, launch)
    }

    const inner = this.parts.slice(first)
    if (runs === 'runner' || runs === 'remote' || part.runs) {
      part.changes ||= inner.some(other => other.role === 'change')
      for (const other of inner) other.role = 'implied'
    } else if (inner.length > 0 && !part.changes) part.role = 'implied'
    if (!IN_SAME_SHELL.has(invocation.identity.family)) this.state = before
  }

  private launchCommand(part: CommandPart, launch: Launch): void {
    const { launched, module, program } = part.invocation
    const { runs } = program
    if (runs === 'wrapper') return void this.command(launched, part.step, launch, [])
    if (runs === 'feeder') {
      return void this.command(fedWords(part.invocation), part.step, { ...launch, feeder: launch.feeder ?? part }, [])
    }
    const first = this.parts.length
    const isFile = runs === 'script' && module !== '-m'
    // A program is started directly, so PowerShell's aliases don't apply to it.
    const inner = this.command(launched, part.step, { ...launch, shell: 'bash' }, [], isFile)
    part.runs = this.parts.slice(first).find(isBeyondWrappers) ?? inner
    part.opaque ||= part.runs.opaque
    // `python -m pip list` is as much a read as `pip list`.
    if (module === '-m')
      part.changes = part.runs.invocation.identity.origin !== 'known' || part.invocation.identity.origin === 'local'
  }

  private inlineScript(code: Word, part: CommandPart, launch: Launch): void {
    const { runs } = part.invocation.program
    if (runs === 'script') part.changes = part.invocation.identity.origin === 'local'
    // What the outer shell splices into the code could be any code.
    if (code.kind === 'dynamic') {
      part.changes = part.opaque = true
      if (!code.value) part.hidden = ''
    }
    // Arguments or input from outside reach the inner commands, so these are remembered with their source.
    const isFed = part.step.pipeline !== undefined || part.step.input?.from === 'file'
    this.script(code.value, { ...launch, feeder: launch.feeder ?? (isFed ? part : undefined) })
  }
}

function isBeyondWrappers(part: Part): part is CommandPart {
  if (part.kind !== 'command') return false
  const { runs, shell } = part.invocation.program
  return runs !== 'wrapper' || shell !== undefined
}

function parseSafely(source: string, { shell }: Launch): Step[] {
  try {
    return shell === 'bash' ? parseBash(source) : parsePowerShell(source)
  } catch (error) {
    if (error instanceof PowerShellNotLoaded) throw error
    return [{ type: 'unknown', text: source }]
  }
}
