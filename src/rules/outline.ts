import { LIMITS } from '../analysis/limits.ts'
import { Invocation } from '../analysis/programs/invocation.ts'
import type { Flag } from '../analysis/programs/arguments.ts'
import type { Shell, Word } from '../analysis/shell/steps.ts'

/** What a command says, apart from how it is spelled: the same for `rm -rf ./a/` and `/bin/rm a -f --recursive`. */
export interface Outline {
  family: string
  /** Subcommands first. */
  operands: Operand[]
  flags: Flag[]
}

export interface Operand {
  value: string
  /** Its other spellings as a path, such as `~/a` for `/home/ada/a`. */
  aliases?: string[]
  dynamic: boolean
  /** It may be the value of an option that the tables lack, or one of several tasks or files. */
  skippable: boolean
}

/** The words by which a command's rules are looked up. */
export const keysOf = ({ family, operands }: Outline): string[] => [
  family,
  ...operands.flatMap(({ value, aliases = [] }) => [value, ...aliases]),
]

/** `./src/` and `src` are one argument. */
export function plainArgument(value: string): string {
  const relative = value.length > 2 && /^\.[\\/]/.test(value) ? value.slice(2) : value
  return relative.length > 1 && relative.endsWith('/') ? relative.slice(0, -1) : relative
}

/** In a pattern, `git stash` stands for all its subcommands, and not just the default one. */
export function outline(invocation: Invocation, shell: Shell, isPattern = false, depth = 0): Outline {
  const { identity, subcommands, subcommandWords, launched, doubtful, program, syntax } = invocation
  const isCmdlet = syntax.style === 'cmdlet'
  const operand = (value: string, word: Word | undefined, skippable: boolean): Operand => ({
    value: isCmdlet ? plainArgument(value).replaceAll('\\', '/') : plainArgument(value),
    dynamic: word?.kind === 'dynamic',
    skippable,
  })
  const operands = (isPattern ? subcommands.slice(0, subcommandWords.length) : subcommands).map((name, at) =>
    operand(name, subcommandWords[at], doubtful?.includes(subcommandWords[at]!) ?? false),
  )
  const unsure = doubtful && identity.origin !== 'known' ? new Set(doubtful) : undefined
  const takesEach = program.names === 'each' || program.files === 'remove' || program.content === 'shown'
  for (const word of isCmdlet ? [...invocation.valuesOf('-path'), ...invocation.operands] : invocation.operands) {
    operands.push(operand(word.value, word, unsure?.has(word) || takesEach))
  }
  const flags = invocation.flags.filter(flag => !(isCmdlet && flag.name === '-path'))
  if (launched.length === 0 || depth > LIMITS.launches) return { family: identity.family, operands, flags }
  const inner = outline(new Invocation(launched, shell), shell, isPattern, depth + 1)
  return {
    family: identity.family,
    operands: [...operands, operand(inner.family, launched[0], false), ...inner.operands],
    flags: [...flags, ...inner.flags],
  }
}
