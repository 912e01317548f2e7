import { LIMITS } from '../limits.ts'
import { nameSet } from '../names.ts'
import type { CommandPart, Part } from '../parts.ts'
import { changesAnything, inspect } from '../programs/effect.ts'
import { FED } from '../programs/files.ts'
import { Invocation } from '../programs/invocation.ts'
import { afterBuiltin, aliasesOf, withArguments } from './builtins.ts'
import { hijacksReader } from './environment.ts'
import { filesOf } from './files.ts'
import { fedWords, hidesOptions, inlineCode, toAssignment, withEntryPoint } from './launched.ts'
import { movesShell, Navigator } from './navigator.ts'
import { itemsPipedTo, outputOf } from './output.ts'
import { spelledOut } from './pushes.ts'
import { Scripts } from './scripts.ts'
import { foldersOf, unchanged } from './state.ts'
import type { Frame, Result, ShellState } from './state.ts'
import { UNKNOWN } from './steps.ts'
import type { SimpleCommand, Word } from './steps.ts'
import { expand, split } from './variables.ts'

/** These run their command in the shell itself, where a `cd` or an `export` lasts. */
const IN_SAME_SHELL = nameSet('eval builtin command invoke-expression')
/** Built-ins, which no variable can make run other code. */
const LOADS_NOTHING = nameSet('export echo printf cd set unset true')
const JUMPS = nameSet('return break continue')

/** Turns each command into a part, and follows the commands and scripts that it launches. */
export class Commands extends Scripts {
  private navigator = new Navigator(this.locator)

  protected program(words: Word[], step: SimpleCommand, state: ShellState, frame: Frame, isScript = false): Result {
    if (frame.depth > LIMITS.launches || this.parts.length > LIMITS.nodes) throw new RangeError('Too many commands')
    const part = this.partOf(new Invocation(words, frame.shell, isScript), step, state, frame)
    part.spelledOut = spelledOut(part, this.parts)
    if (part.spelledOut) part.finding = inspect(part.spelledOut)
    const { invocation, finding, environment } = part
    const { runs, shell } = invocation.program
    this.parts.push(part)
    const launches = runs || shell || finding?.launches?.length || invocation.flags.some(flag => flag.option?.code)
    const result = launches ? this.launchFrom(part, state, frame) : this.builtin(part, state, frame)
    if (!runs && !LOADS_NOTHING.has(invocation.identity.family) && environment.some(hijacksReader)) part.changes = true
    if (!launches && !part.changes && hidesOptions(part, word => expand(word, state, frame)))
      part.changes = part.opaque = true
    if (part.changes) part.role = 'change'
    if (!part.remote) part.files = filesOf(part, this.locator, word => expand(word, state, frame))
    this.navigator.note(part)
    return { ok: result.ok, failed: result.failed, output: result.output ?? outputOf(part, state, frame, this.locator) }
  }

  private partOf(invocation: Invocation, step: SimpleCommand, state: ShellState, frame: Frame): CommandPart {
    const { words, subcommandWords } = invocation
    const finding = inspect(invocation)
    const opaque =
      finding?.hidden !== undefined ||
      words[0]!.kind !== 'literal' ||
      subcommandWords.some(word => word.kind !== 'literal')
    const directory = this.navigator.workingDirectory(invocation, state, frame)
    const own = step.assignments.filter(assignment => !state.environment.includes(assignment))
    return {
      kind: 'command',
      role: 'read',
      shell: frame.shell,
      branch: frame.branch,
      step,
      invocation,
      finding,
      changes: opaque || changesAnything(invocation, finding),
      environment: own.length > 0 ? [...state.environment, ...own] : state.environment,
      opaque,
      directory,
      folders: foldersOf(directory).map(folder => this.locator.look(folder).real),
      names: expand(words[0]!.splits ? { ...words[0]!, splits: undefined } : words[0]!, state, frame),
      hidden: finding?.hidden,
      runs: undefined,
      feeder: frame.feeder,
      inline: frame.inline ?? false,
      remote: frame.remote ?? false,
      input: frame.input?.text,
      piped: itemsPipedTo(invocation, step, frame) ?? frame.captured.get(FED),
      files: [],
    }
  }

  private builtin(part: CommandPart, state: ShellState, frame: Frame): Result {
    if (movesShell(part.invocation)) return this.navigator.move(part.invocation, state, frame)
    for (const alias of aliasesOf(part)) {
      part.changes = part.opaque = true
      this.define(alias, frame)
    }
    const { family } = part.invocation.identity
    if (family === 'shopt') this.locator.hasDotGlob ||= part.invocation.words.some(word => word.value === 'dotglob')
    if (JUMPS.has(family)) this.jumps.push(state)
    return unchanged(
      JUMPS.has(family) || family === 'exit' ? { ...state, ended: true } : afterBuiltin(part, state, frame),
    )
  }

  private launchFrom(part: CommandPart, before: ShellState, outer: Frame): Result {
    const { invocation, finding, step } = part
    const { runs, shell } = invocation.program
    const frame = { ...outer, depth: outer.depth + 1, remote: outer.remote || runs === 'remote' }
    const [first, jumps] = [this.parts.length, this.jumps.length]
    const environment = [...part.environment, ...(invocation.assignments ?? []).map(toAssignment)]
    const state = { ...before, directory: part.directory, environment }

    const code = inlineCode(part)
    let result: Result | undefined
    if (finding?.launches) {
      const fed = feeding(
        part,
        finding.lists?.flatMap(word => expand(word, state, frame)),
        frame,
      )
      for (const words of finding.launches) this.program(words, step, state, fed)
    } else if (code && shell) result = this.inlineScript(code, part, state, { ...frame, shell, inline: true })
    else if (code && finding?.changes !== false) {
      part.changes = true
      part.hidden = code.value
      part.opaque ||= !invocation.flags.some(flag => flag.option?.code)
    } else if (!code && invocation.launched.length > 0 && !invocation.flags.some(flag => flag.option?.reads)) {
      result = this.launchCommand(part, state, frame)
    }

    const inner = this.parts.slice(first)
    if (runs === 'runner' || runs === 'remote' || part.runs) {
      part.changes ||= inner.some(other => other.role === 'change')
      for (const other of inner) other.role = 'implied'
    } else if (inner.length > 0 && !part.changes) part.role = 'implied'
    if (result && IN_SAME_SHELL.has(invocation.identity.family)) return result
    this.jumps.length = jumps
    return unchanged(before, result?.output)
  }

  private launchCommand(part: CommandPart, state: ShellState, frame: Frame): Result {
    const {
      launched,
      module,
      program: { runs },
    } = part.invocation
    if (runs === 'wrapper') return this.program(launched, part.step, state, frame)
    if (runs === 'feeder') {
      const lines = frame.input?.words()
      const words = part.invocation.has('-0', '-I', '-d') ? lines : lines?.flatMap(split)
      return this.program(fedWords(part.invocation), part.step, state, feeding(part, words, frame))
    }
    const first = this.parts.length
    // A program is started directly, so PowerShell's aliases don't apply to it.
    const result = this.program(
      runs === 'remote' ? withEntryPoint(part.invocation) : launched,
      part.step,
      state,
      { ...frame, shell: 'bash' },
      runs === 'script' && module !== '-m',
    )
    part.runs = this.parts.slice(first).find(isBeyondWrappers) ?? (this.parts[first] as CommandPart)
    part.opaque ||= part.runs.opaque
    // `python -m pip list` is as much a read as `pip list`.
    if (module === '-m')
      part.changes = part.runs.invocation.identity.origin !== 'known' || part.invocation.identity.origin === 'local'
    return result
  }

  private inlineScript(code: Word, part: CommandPart, state: ShellState, frame: Frame): Result {
    const { invocation, step } = part
    const isOwnShell = invocation.program.runs === 'script'
    if (isOwnShell) part.changes = invocation.identity.origin === 'local'
    // What the outer shell splices into the code could be any code, and an `echo` may not print just what it is given.
    if (code.kind === 'dynamic' || (code === part.input && !step.input)) {
      part.changes = part.opaque = true
      if (!code.value) part.hidden = ''
    }
    // In `sh -c CODE NAME ARGUMENT…`, the arguments are `$1` and on.
    const given = invocation.launched
      .slice(invocation.launched.indexOf(code) + 2)
      .map(word => expand(word, state, frame))
    const inside = isOwnShell && invocation.launched.includes(code) ? withArguments(state, given) : state
    // Arguments or input from outside reach the inner commands, so these are remembered with their source.
    const isFed = step.pipeline !== undefined || step.input?.from === 'file'
    const input = code === part.input ? undefined : frame.input
    return this.script(code.value, inside, { ...frame, input, feeder: frame.feeder ?? (isFed ? part : undefined) })
  }
}

/** The frame of a command that `xargs` or `find` hands files to. */
function feeding(feeder: CommandPart, words: Word[] | undefined, frame: Frame): Frame {
  const captured = new Map(frame.captured).set(FED, words ?? [UNKNOWN])
  return { ...frame, captured, input: undefined, feeder: frame.feeder ?? feeder }
}

function isBeyondWrappers(part: Part): part is CommandPart {
  if (part.kind !== 'command') return false
  const { runs, shell } = part.invocation.program
  return runs !== 'wrapper' || shell !== undefined
}
