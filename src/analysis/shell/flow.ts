import { LIMITS } from '../limits.ts'
import type { CommandPart, Part } from '../parts.ts'
import { lines, valuesPrinted } from './output.ts'
import { either, merge, unchanged, widen } from './state.ts'
import type { Frame, Output, Result, ShellState } from './state.ts'
import { UNKNOWN } from './steps.ts'
import type { Assign, Definition, Redirect, SimpleCommand, Step, Word } from './steps.ts'
import { expand } from './variables.ts'

type Of<Type> = Extract<Step, { type: Type }>

/** Rounds of a loop after which what still changes is taken as unknown. */
const ROUNDS = 3

/** Follows every way through a script's branches, loops, pipes and substitutions at once. */
export abstract class Flow {
  readonly parts: Part[] = []
  tooLarge = false
  /** The states in which a `return`, `break` or `continue` left its block. */
  protected jumps: ShellState[] = []
  private branches = 0
  private work = 0

  protected abstract leaf(step: SimpleCommand | Redirect | Assign | Definition, state: ShellState, frame: Frame): Result

  protected run(steps: Step[], state: ShellState, frame: Frame): Result {
    let result = unchanged(state)
    const outputs: Output[] = []
    for (const step of steps) {
      // Merging two states costs as much as they have variables.
      if ((this.work += 1 + result.ok.variables.size / 20) > LIMITS.nodes) throw new RangeError('Too many steps')
      result = this.step(step, either(result), frame)
      if (result.output) outputs.push(result.output)
    }
    return { ok: result.ok, failed: result.failed, output: joined(outputs) }
  }

  /** A frame for a block that may not run. */
  protected branched(frame: Frame): Frame {
    return { ...frame, branch: `${frame.branch}${++this.branches}/` }
  }

  /** Runs steps in a shell of their own. */
  protected apart(steps: Step[], state: ShellState, frame: Frame): Result {
    const jumps = this.jumps.length
    const { output } = this.run(steps, state, frame)
    this.jumps.length = jumps
    return unchanged(state, output)
  }

  private step(step: Step, state: ShellState, frame: Frame): Result {
    switch (step.type) {
      case 'with':
        return this.with(step, state, frame)
      case 'capture':
        return this.run(step.steps, state, frame)
      case 'value':
        return unchanged(state, {
          words: () => step.words.flatMap(word => expand(word, state, frame)),
          text: step.words.length === 1 ? step.words[0] : undefined,
        })
      case 'subshell':
        return this.apart(step.steps, state, frame)
      case 'pipe':
        return this.pipe(step, state, frame)
      case 'chain':
        return this.chain(step, state, frame)
      case 'if': {
        const { ok, failed, output } = this.run(step.test, state, frame)
        const [yes, no] = [
          this.run(step.yes, ok, this.branched(frame)),
          this.run(step.no, failed, this.branched(frame)),
        ]
        return unchanged(merge(either(yes), either(no)), joined([output, yes.output, no.output]))
      }
      case 'loop':
        return this.loop(step, state, this.branched(frame))
      case 'unknown':
        this.parts.push({ kind: 'unknown', role: 'change', text: step.text })
        this.tooLarge ||= step.tooLarge === true
        return unchanged(state, { words: () => [UNKNOWN] })
      default:
        return this.leaf(step, state, frame)
    }
  }

  private with({ setup, steps, input }: Of<'with'>, start: ShellState, outer: Frame): Result {
    const captured = new Map(outer.captured)
    const frame = { ...outer, captured }
    const sources: Part[] = []
    let state = start
    let sink: CommandPart['into']
    for (const step of setup) {
      const first = this.parts.length
      const isSubshell = step.type === 'capture' && frame.shell === 'bash'
      const result = isSubshell ? this.apart(step.steps, state, frame) : this.step(step, state, frame)
      state = either(result)
      if (step.type === 'capture') captured.set(step.text, valuesPrinted(result.output))
      if (step.type === 'redirect' && step.isOutput) {
        sink = this.parts.length > first ? first : /null?$/i.test(step.target.value) ? 'nowhere' : undefined
      } else if (step.type === 'capture' || (step.type === 'redirect' && step.access === 'read')) {
        sources.push(...this.parts.slice(first))
      }
    }
    if (input) {
      const { from, word } = input
      const given = (): Word[] | undefined => (from === 'text' ? expand(word, state, frame) : captured.get(word.value))
      frame.input = { words: () => given()?.flatMap(lines) ?? [UNKNOWN], text: from === 'text' ? word : undefined }
    }
    const first = this.parts.length
    const result = this.run(steps, state, frame)
    const assign = steps.find(step => step.type === 'assign')
    direct(sources, assign ? { variable: assign.name } : this.readerFrom(first))
    direct(this.parts.slice(first), sink)
    return sink === undefined ? result : { ...result, output: undefined }
  }

  private pipe({ stages }: Of<'pipe'>, state: ShellState, frame: Frame): Result {
    let result = unchanged(state, frame.input)
    let writers: Part[] = []
    for (const stage of stages) {
      const first = this.parts.length
      const fed = { ...frame, input: result.output }
      result = frame.shell === 'bash' ? this.apart(stage, state, fed) : this.run(stage, either(result), fed)
      direct(writers, frame.shell === 'bash' ? this.readerFrom(first) : this.cmdletFrom(first))
      writers = this.parts.slice(first)
    }
    return result
  }

  /** The first command from an index on, apart from those in its own substitutions. */
  private readerFrom(first: number): number | undefined {
    let firstCommand: number | undefined
    for (let at = first; at < this.parts.length; at++) {
      const part = this.parts[at]!
      if (part.kind !== 'command') continue
      if (!(typeof part.into === 'number' && part.into > at)) return at
      firstCommand ??= at
    }
    return firstCommand
  }

  /** A stage's own command comes after those in its blocks, as `%` does in `% { Test-Path $_ }`. */
  private cmdletFrom(first: number): number | undefined {
    const commands = this.parts.slice(first).filter(part => part.kind === 'command')
    const own = commands.findLast(({ step, inline }) => step.pipeline !== undefined && !inline)
    return own
      ? this.parts.indexOf(
          commands.find(({ step }) => step === own.step)!,
          first,
        )
      : this.readerFrom(first)
  }

  private chain({ links, operators }: Of<'chain'>, state: ShellState, frame: Frame): Result {
    let { ok, failed, output } = this.run(links[0]!, state, frame)
    const outputs = [output]
    let last = frame
    for (const [at, operator] of operators.entries()) {
      const isAnd = operator === '&&'
      last = this.branched(isAnd && operators[at - 1] !== '||' ? last : frame)
      const next = this.run(links[at + 1]!, isAnd ? ok : failed, last)
      ok = isAnd ? next.ok : merge(ok, next.ok)
      failed = isAnd ? merge(next.failed, failed) : next.failed
      outputs.push(next.output)
    }
    return { ok, failed, output: joined(outputs) }
  }

  /** Goes round until nothing more can change, and keeps the parts of the last round, which stands for them all. */
  private loop({ steps }: Of<'loop'>, start: ShellState, frame: Frame): Result {
    const [first, jumps] = [this.parts.length, this.jumps.length]
    for (let state = start, round = 1; ; round++) {
      const result = this.run(steps, state, frame)
      const after = this.jumps.slice(jumps).reduce(merge, merge(state, either(result)))
      const wider = widen(state, after)
      if (!wider || round > ROUNDS) return unchanged(after, result.output)
      state = round < ROUNDS ? after : wider
      this.parts.length = first
    }
  }
}

function joined(given: (Output | undefined)[]): Output | undefined {
  const outputs = given.filter(output => output !== undefined)
  return outputs.length > 1 ? { words: () => outputs.flatMap(output => output.words()) } : outputs[0]
}

function direct(parts: Part[], into: CommandPart['into']): void {
  for (const part of parts)
    if (part.kind === 'command' || (part.kind === 'file' && part.access === 'read')) part.into ??= into
}
