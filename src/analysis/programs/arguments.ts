import type { Word } from '../shell/steps.ts'

export const VALUE_ROLES = ['values', 'inputs', 'outputs', 'chdir', 'code'] as const
export const ROLES = [
  ...VALUE_ROLES,
  'version',
  'counts',
  'tasks',
  'switches',
  'writes',
  'reads',
  'explicit',
  'patternUnless',
  'module',
  'keeps',
] as const

export type Role = (typeof ROLES)[number]
export type Option = { name: string; takesValue: boolean } & { [role in Role]?: boolean }

export interface Flag {
  /** The option's main spelling, if the table has it. */
  name: string
  option: Option | undefined
  value: Word | undefined
  /** The words that spell it. */
  words: Word[]
  /** It came before the first subcommand. */
  global: boolean
}

/** A command's sorted words, as an inspector sees them. */
export interface Arguments {
  readonly words: Word[]
  readonly flags: Flag[]
  readonly operands: Word[]
  /** The command that it runs. */
  readonly launched: Word[]
  /** Operands that follow an option which the table lacks, and so may be its value. */
  readonly doubtful: Word[] | undefined
  has(...names: string[]): boolean
  valuesOf(name: string): Word[]
}

const NOT_A_FILE = /^(-|\/dev\/(null|stdout|stderr|stdin|tty|fd\/\d+)|\$null|nul)$/i

/** False for the streams and devices that swallow output or pass it on. */
export const namesFile = (word: Word | undefined): word is Word => word !== undefined && !NOT_A_FILE.test(word.value)

export const writes = ({ option, value }: Flag): boolean =>
  Boolean(option?.writes || (option?.outputs && namesFile(value)))

export const reads = ({ option, value }: Flag): boolean =>
  Boolean(option?.reads) && !(value && /^(\$?false|none|0)$/i.test(value.value))
