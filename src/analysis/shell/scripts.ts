import { LIMITS } from '../limits.ts'
import type { Locator } from '../locations.ts'
import { namesFile } from '../programs/arguments.ts'
import { identify } from '../programs/catalog.ts'
import { parseBash } from './bash.ts'
import { afterCall, assign, withArguments } from './builtins.ts'
import { Flow } from './flow.ts'
import { PowerShellNotLoaded } from './powershell/grammar.ts'
import { parsePowerShell } from './powershell/parse.ts'
import { either, merge, unchanged } from './state.ts'
import type { Frame, Result, ShellState } from './state.ts'
import { UNKNOWN } from './steps.ts'
import type { Assign, Definition, Redirect, SimpleCommand, Step, Word } from './steps.ts'
import { expand, substitute } from './variables.ts'

/** Runs a script's assignments, redirects and functions, and leaves its programs to `program`. */
export abstract class Scripts extends Flow {
  protected locator: Locator
  private functions = new Map<string, Set<Definition>>()
  private uncalled = new Set<Definition>()
  private running = new Set<Definition>()

  constructor(locator: Locator) {
    super()
    this.locator = locator
  }

  protected abstract program(words: Word[], step: SimpleCommand, state: ShellState, frame: Frame): Result

  script(source: string, state: ShellState, frame: Frame): Result {
    const outer = new Set(this.uncalled)
    const result = this.run(parseSafely(source, frame), state, frame)
    // A persistent shell keeps a function for later calls, so one that isn't called here is judged where it is defined.
    for (const definition of this.uncalled) {
      if (outer.has(definition)) continue
      this.uncalled.delete(definition)
      this.apart(definition.steps, either(result), this.branched(frame))
    }
    return result
  }

  protected define(definition: Definition, { shell }: Frame): void {
    const name = shell === 'pwsh' ? definition.name.toLowerCase() : definition.name
    this.functions.set(name, (this.functions.get(name) ?? new Set()).add(definition))
    this.uncalled.add(definition)
  }

  protected leaf(step: SimpleCommand | Redirect | Assign | Definition, state: ShellState, frame: Frame): Result {
    if (step.type === 'command') return this.command(step, state, frame)
    const context = { shell: frame.shell, directory: state.directory, branch: frame.branch }
    if (step.type === 'assign') {
      const given = step.values === 'input' ? (frame.input?.words() ?? [UNKNOWN]) : step.values
      const values = given.flatMap(word => expand(word, state, frame))
      const each = step.each ? values.flatMap(word => this.locator.matching(word, context)) : values
      return unchanged(assign(step, given, each.length > LIMITS.expansions ? values : each, state))
    }
    if (step.type === 'function') this.define(step, frame)
    else if (namesFile(step.target)) {
      const { access, target, replaces } = step
      if (!frame.remote)
        this.parts.push({
          ...this.locator.file(
            access === 'write' ? 'change' : 'implied',
            access,
            target,
            context,
            expand(target, state, frame),
          ),
          replaces,
        })
      else if (access === 'write')
        this.parts.push({
          kind: 'unknown',
          role: 'change',
          text: '',
          ...(replaces && { replacesRemote: target.value }),
        })
    }
    return unchanged(state)
  }

  private command(step: SimpleCommand, state: ShellState, frame: Frame): Result {
    const words = substitute(step.words, state, frame)
    if (words.length === 0) return unchanged(state)
    const name = frame.shell === 'pwsh' ? words[0]!.value.toLowerCase() : words[0]!.value
    const definitions = [...(this.functions.get(name) ?? [])].filter(definition => !this.running.has(definition))
    if (definitions.length === 0) return this.program(words, step, state, frame)
    const given = words.slice(1).map(word => expand(word, state, frame))
    const results = definitions.map(definition => this.call(definition, given, step, state, frame))
    // A function that takes a program's name may never have been defined.
    if (identify(name, frame.shell).origin === 'known') results.push(this.program(words, step, state, frame))
    return results.length === 1 ? results[0]! : unchanged(results.map(either).reduce(merge), { words: () => [UNKNOWN] })
  }

  private call(definition: Definition, given: Word[][], step: SimpleCommand, state: ShellState, frame: Frame): Result {
    this.uncalled.delete(definition)
    const jumps = this.jumps.length
    const inside = {
      ...withArguments(state, given, definition.parameters),
      environment: [...state.environment, ...step.assignments],
    }
    this.running.add(definition)
    const result = this.run(definition.steps, inside, this.branched(frame))
    this.running.delete(definition)
    return unchanged(afterCall(state, this.jumps.splice(jumps).reduce(merge, either(result))), result.output)
  }
}

function parseSafely(source: string, { shell }: Frame): Step[] {
  try {
    return shell === 'bash' ? parseBash(source) : parsePowerShell(source)
  } catch (error) {
    if (error instanceof PowerShellNotLoaded) throw error
    return [{ type: 'unknown', text: source, tooLarge: !(error instanceof SyntaxError) }]
  }
}
