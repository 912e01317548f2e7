import type { Shell, Word } from '../shell/steps.ts'
import type { Arguments, Flag, Option } from './arguments.ts'
import { identify } from './catalog.ts'
import type { Identity } from './catalog.ts'
import type { Program } from './program.ts'
import type { Syntax } from './syntax.ts'

const ASSIGNMENT = /^[A-Za-z_]\w*=/
const PLAIN_NUMBER = /^-\d+$/

/** A simple command's words, sorted into subcommands, options and operands as the tables describe it. */
export class Invocation implements Arguments {
  readonly words: Word[]
  readonly identity: Identity
  /** That of the last subcommand. */
  syntax: Syntax
  readonly subcommands: string[] = []
  readonly subcommandWords: Word[] = []
  readonly flags: Flag[] = []
  readonly operands: Word[] = []
  doubtful: Word[] | undefined
  launched: Word[] = []
  /** The variables that it sets for the command that it runs. */
  assignments: Word[] | undefined
  /** The option that introduced `launched`. */
  module: string | undefined

  constructor(words: Word[], shell: Shell, isScript = false) {
    this.words = words
    this.identity = identify(words[0]!.value, shell, isScript)
    this.syntax = this.identity.syntax
    this.sortWords()
    const { bare } = this.program
    if (bare && !this.has('--help', '--version', '-h') && !(this.has('-v') && this.subcommands.length === 0))
      this.descend(bare)
  }

  get program(): Program {
    return this.syntax.program
  }

  has(...names: string[]): boolean {
    return this.flags.some(flag => names.includes(flag.name))
  }

  valuesOf(name: string): Word[] {
    return this.flags.flatMap(flag => (flag.name === name && flag.value ? [flag.value] : []))
  }

  private sortWords(): void {
    let optionsEnded = false
    for (let at = 1; at < this.words.length; at++) {
      const word = this.words[at]!
      const { program } = this
      if (!optionsEnded && word.value.length > 1 && word.value.startsWith('-')) {
        optionsEnded = word.value === '--'
        at = this.readOption(at)
        if (this.module) return
      } else if (program.bare && optionsEnded) {
        this.descend(program.bare)
        this.operands.push(word)
      } else if (program.launcher && this.isLaunched(at)) {
        this.syntax = this.syntax.sub(program.launcher)
        this.launched = this.words.slice(at)
        return
      } else if (program.sub && !word.value.startsWith('+')) {
        this.subcommandWords.push(word)
        this.descend(word.value)
        if (!this.syntax.isUnlisted && this.doubtful?.at(-1) === word) this.doubtful.pop()
      } else if (
        program.runs === 'script' &&
        this.flags.some(({ option }) => option?.code || option?.tasks || option?.reads)
      ) {
        this.operands.push(word)
      } else if (program.runs && this.operands.length >= (program.skip ?? 0)) {
        if (program.runs === 'script' || program.shell || !ASSIGNMENT.test(word.value)) {
          this.launched = this.words.slice(at)
          return
        }
        ;(this.assignments ??= []).push(word)
      } else if (!program.sub) this.addOperand(word)
    }
  }

  private isLaunched(at: number): boolean {
    const name = this.words[at]!.value
    if (!this.syntax.sub(name).isUnlisted) return false
    const { origin, syntax } = identify(name, 'bash')
    // `pnpm coverage` and `yarn env` are more likely the project's scripts than the programs of those names.
    const mayBeScript = at === this.words.length - 1 || (syntax.program.read && syntax.program.files === 'none')
    return origin === 'known' && !(this.program.runsScripts && mayBeScript)
  }

  private addOperand(word: Word): void {
    const name = this.program.marks?.[word.value[0] ?? '']
    if (name)
      this.flags.push({ name, option: this.syntax.option(name), value: undefined, words: [word], global: false })
    this.operands.push(word)
  }

  private descend(name: string): void {
    this.syntax = this.syntax.sub(name)
    this.subcommands.push(this.syntax.name.includes('*') ? name : this.syntax.name)
  }

  /** Returns the index of the last word that the option takes. */
  private readOption(at: number): number {
    const word = this.words[at]!
    const text = word.value
    const separator = text.indexOf(this.syntax.style === 'cmdlet' ? ':' : '=')
    const name = separator < 0 ? text : text.slice(0, separator)
    const option = this.syntax.option(name)
    if (option || text[1] === '-' || this.syntax.style || PLAIN_NUMBER.test(text)) {
      return this.addFlag(at, name, option, separator < 0 ? undefined : text.slice(separator + 1))
    }
    // No real cluster is longer, and a long word mustn't become as many flags.
    for (let index = 1; index < Math.min(text.length, 32); index++) {
      const short = `-${text[index]}`
      const known = this.syntax.option(short)
      const rest = text.slice(index + 1)
      if (known?.takesValue || known?.counts || (known?.module && !this.program.shell) || !rest)
        return this.addFlag(at, short, known, rest || undefined)
      if (known?.module) return this.addFlag(at, short, known, undefined)
      this.flags.push({
        name: known?.name ?? short,
        option: known,
        value: undefined,
        words: [word],
        global: this.isGlobal,
      })
    }
    return at
  }

  private addFlag(at: number, spelling: string, option: Option | undefined, attached: string | undefined): number {
    const next = this.words[at + 1]
    let value = attached === undefined ? undefined : { value: attached, kind: this.words[at]!.kind }
    if (option?.module) {
      this.module = option.name
      this.launched = [...(value ? [value] : []), ...this.words.slice(at + 1)]
    }
    const takesNext = !value && (option?.takesValue || (option?.counts && /^(\d+$|\$)/.test(next?.value ?? '')))
    if (takesNext) value = next
    else if (!option && !value && next && spelling !== '--') (this.doubtful ??= []).push(next)
    const words = takesNext && next ? [this.words[at]!, next] : [this.words[at]!]
    this.flags.push({ name: option?.name ?? spelling, option, value, words, global: this.isGlobal })
    return takesNext ? at + 1 : at
  }

  private get isGlobal(): boolean {
    return this.subcommands.length === 0 && this.program.sub !== undefined
  }
}
