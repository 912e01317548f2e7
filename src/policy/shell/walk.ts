import { LIMITS } from '../limits.ts'
import { filePart, pathSpelling } from '../locations.ts'
import type { CommandPart, Directory, Part } from '../parts.ts'
import { isAbsolute, resolve, slashed } from '../paths.ts'
import { changesAnything, inspect, namesFile, onlyAsksForHelp } from '../programs/effect.ts'
import { FED } from '../programs/files.ts'
import { Invocation } from '../programs/invocation.ts'
import type { Place } from '../types.ts'
import { parseBash } from './bash.ts'
import { hijacksReader } from './environment.ts'
import { PowerShellNotLoaded } from './powershell/grammar.ts'
import { parsePowerShell } from './powershell/parse.ts'
import { dynamic, joinWords, literal } from './steps.ts'
import type { Assignment, Shell, SimpleCommand, Step, Word } from './steps.ts'
import { Variables } from './variables.ts'

/** The state of a shell, which a subshell copies. */
interface Scope {
  directory: Directory
  previous: Directory | undefined
  pushed: Directory[]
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

const MOVES: Record<string, 'go' | 'push' | 'pop' | undefined> = {
  cd: 'go', pushd: 'push', popd: 'pop', 'set-location': 'go', 'push-location': 'push', 'pop-location': 'pop',
}

/** Follows a script's steps, and the scripts and commands that they launch, into one list of parts. */
export class Walk {
  readonly parts: Part[] = []
  scope: Scope
  private place: Place
  private variables: Variables
  /** What the command at the head of the current pipeline lists. */
  private listed: Word[] | undefined
  private functions: string[] = []

  constructor(directory: Directory, place: Place) {
    this.scope = { directory, previous: undefined, pushed: [], environment: [] }
    this.place = place
    this.variables = new Variables(place)
  }

  script(source: string, launch: Launch): void {
    const outerScopes: Scope[] = []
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
          outerScopes.push(this.scope)
          break
        case 'leave-subshell':
          this.scope = outerScopes.pop()!
          break
        case 'unknown':
          this.parts.push({ kind: 'unknown', role: 'change', text: step.text })
      }
    }
  }

  private redirect({ access, target }: Step & { type: 'redirect' }, { shell, remote }: Launch): void {
    const context = { shell, directory: this.scope.directory, variables: this.variables }
    if (!remote) this.parts.push(filePart(access === 'write' ? 'change' : 'implied', access, target, context))
    else if (access === 'write') this.parts.push({ kind: 'unknown', role: 'change', text: '' })
  }

  private assign({ name, values, exported }: Step & { type: 'assign' }): void {
    this.variables.assign(name, values, this.scope.directory.path)
    const assignment = { name, value: joinWords(values) }
    // Variables such as PATH are exported already.
    if (exported || name === 'PATH' || (name === name.toUpperCase() && hijacksReader(assignment))) {
      const others = this.scope.environment.filter(other => other.name !== name)
      this.scope = { ...this.scope, environment: [...others, assignment].slice(-LIMITS.expansions) }
    }
  }

  /** Fills in the arguments that have one possible value. A command's name is never trusted to a variable. */
  private substitute(words: Word[]): Word[] {
    if (!words.some(word => word.kind === 'dynamic')) return words
    return words.flatMap((word, index) => {
      const [only, other] = index === 0 ? [] : this.variables.expand(word, this.scope.directory.path)
      if (!only || only === word || other || only.kind === 'dynamic') return word
      return only.value.startsWith('-') ? only.value.split(' ').map(literal) : only
    })
  }

  private command(words: Word[], step: SimpleCommand, launch: Launch, own: Assignment[], isScript = false): CommandPart {
    if (launch.depth > LIMITS.launches || this.parts.length > LIMITS.nodes) throw new RangeError('Too many commands')
    const invocation = new Invocation(words, launch.shell, isScript)
    const finding = inspect(invocation)
    const environment = own.length > 0 ? [...this.scope.environment, ...own] : this.scope.environment
    const opaque = finding?.hidden !== undefined || words[0]!.kind !== 'literal' ||
      invocation.subcommandWords.some(word => word.kind !== 'literal')
    const isFunction = invocation.identity.origin === 'unknown' && this.functions.includes(words[0]!.value)
    const changes = opaque || (!isFunction && changesAnything(invocation, finding))
    const part: CommandPart = {
      kind: 'command', role: 'read', shell: launch.shell, step, invocation, finding, changes, environment, opaque,
      directory: this.workingDirectory(invocation, launch), variables: this.variables, hidden: finding?.hidden,
      runs: undefined, feeder: launch.feeder, inline: launch.inline ?? false, remote: launch.remote ?? false,
      piped: step.pipeline === undefined ? undefined : this.listed, files: undefined,
    }
    if (step.pipeline === undefined) this.listed = finding?.lists
    this.parts.push(part)
    const { runs, shell } = invocation.row.program
    if (runs || shell || finding?.launches || invocation.flags.some(flag => flag.option?.code)) this.launchFrom(part, launch)
    else if (Object.hasOwn(MOVES, invocation.identity.family)) this.move(invocation, launch)
    if (!runs && !isBuiltIn(invocation) && environment.some(hijacksReader)) part.changes = true
    if (part.changes) part.role = 'change'
    return part
  }

  private launchFrom(part: CommandPart, outer: Launch): void {
    const { invocation, finding, step } = part
    const { runs, shell } = invocation.row.program
    const launch = { ...outer, depth: outer.depth + 1, remote: outer.remote || runs === 'remote' }
    const before = this.scope
    const first = this.parts.length
    const environment = [...part.environment, ...(invocation.assignments ?? []).map(toAssignment)]
    this.scope = { ...before, directory: part.directory, environment }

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
    // Only these run their command in the shell itself, where a `cd` or an `export` lasts.
    if (!['eval', 'builtin', 'command', 'invoke-expression'].includes(invocation.identity.family)) this.scope = before
  }

  private launchCommand(part: CommandPart, launch: Launch): void {
    const { launched, module, row } = part.invocation
    const { runs } = row.program
    if (runs === 'wrapper') return void this.command(launched, part.step, launch, [])
    if (runs === 'feeder') {
      return void this.command(fedWords(part.invocation), part.step, { ...launch, feeder: launch.feeder ?? part }, [])
    }
    // A program is started directly, so PowerShell's aliases don't apply to it.
    const first = this.parts.length
    const isFile = runs === 'script' && module !== '-m'
    const inner = this.command(launched, part.step, { ...launch, shell: 'bash' }, [], isFile)
    part.runs = (this.parts.slice(first).find(other => other.kind === 'command' && !isWrapper(other)) as CommandPart) ?? inner
    part.opaque ||= part.runs.opaque
    if (module === '-m') part.changes = part.runs.invocation.identity.origin !== 'known' || part.invocation.identity.origin === 'local'
  }

  private inlineScript(code: Word, part: CommandPart, launch: Launch): void {
    const { runs } = part.invocation.row.program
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

  private workingDirectory({ flags }: Invocation, launch: Launch): Directory {
    let { directory } = this.scope
    for (const { option, value } of flags) if (option?.chdir && value) directory = this.enter(directory, value, launch)
    return directory
  }

  private move(invocation: Invocation, launch: Launch): void {
    const { directory, previous, pushed } = this.scope
    const move = MOVES[invocation.identity.family]
    const target = invocation.operands[0] ?? invocation.valuesOf('-path')[0] ?? (move === 'go' ? literal('~') : undefined)
    const remembered = move === 'pop' ? pushed.at(-1) : previous
    const next = move === 'pop' || !target || target.value === '-'
      ? (remembered ?? { path: directory.path, known: false })
      : this.enter(directory, target, launch)
    const stack = move === 'push' ? [...pushed.slice(-LIMITS.nesting), directory] : move === 'pop' ? pushed.slice(0, -1) : pushed
    this.scope = { ...this.scope, directory: next, previous: directory, pushed: stack }
  }

  enter(from: Directory, target: Word, launch: Pick<Launch, 'shell'>): Directory {
    const choices = this.variables.expand(target, from.path)
    const spellings = choices.map(choice => slashed(pathSpelling(choice, launch), this.place))
    const [first = ''] = spellings
    if (choices.some(choice => choice.kind === 'dynamic') || from.path.length + first.length > LIMITS.pathLength) {
      return { path: from.path, known: false }
    }
    const path = resolve(from.path, first, this.place)
    if (spellings.length === 1) return { path, known: from.known || isAbsolute(first, this.place) }
    // A loop over subfolders stays below where it began, whichever of them it is in.
    const staysBelow = spellings.every(spelling => !isAbsolute(spelling, this.place) && !spelling.includes('..'))
    return { path, known: from.known && staysBelow, oneOfMany: true }
  }
}

const isBuiltIn = ({ identity }: Invocation): boolean => /^(export|echo|printf|cd|set|unset|true)$/.test(identity.family)

const isWrapper = ({ invocation: { row } }: CommandPart): boolean => row.program.runs === 'wrapper' && !row.program.shell

function parseSafely(source: string, { shell }: Launch): Step[] {
  try {
    return shell === 'bash' ? parseBash(source) : parsePowerShell(source)
  } catch (error) {
    if (error instanceof PowerShellNotLoaded) throw error
    return [{ type: 'unknown', text: source }]
  }
}

/** The code that a command is given in an option, as its arguments or on its input. Empty if that is unknown. */
function inlineCode({ invocation, step, finding }: CommandPart): Word | undefined {
  if (finding?.code) return finding.code
  const { runs, shell } = invocation.row.program
  const { flags, launched, module } = invocation
  const given = flags.flatMap(({ option, value }) => (option?.code && value ? [value] : []))
  if (given.length > 0) return joinWords(given)
  if (flags.some(({ option }) => option?.reads || option?.tasks) || onlyAsksForHelp(invocation)) return undefined
  const readsInput = launched.length === 0 || launched[0]!.value === '-' || (shell && invocation.has('-s'))
  // Windows PowerShell takes its arguments as a command, unless told that they are a file.
  const isFile = runs === 'script' && !module && (shell === 'bash' || invocation.has('-file') || /\.ps1$/i.test(launched[0]?.value ?? ''))
  if (shell && !readsInput && !isFile) {
    return runs === 'script' && shell === 'bash' ? launched.find(word => !word.value.startsWith('-')) : joinWords(launched)
  }
  if (runs !== 'script' || !readsInput) return undefined
  return step.input?.from === 'text' ? step.input.word : dynamic('')
}

/** The command that `xargs` builds, with a stand-in for what it reads. */
function fedWords(invocation: Invocation): Word[] {
  const mark = invocation.valuesOf('-I')[0]?.value ?? FED
  const isMarked = (word: Word): boolean => word.value.includes(mark)
  if (!invocation.launched.some(isMarked)) return [...invocation.launched, dynamic(FED)]
  return invocation.launched.map(word => (word.value === mark ? dynamic(FED) : word))
}

function toAssignment({ value, kind }: Word): Assignment {
  const equals = value.indexOf('=')
  return { name: value.slice(0, equals), value: { value: value.slice(equals + 1), kind } }
}
