import { LIMITS } from '../analysis/limits.ts'
import { Invocation } from '../analysis/programs/invocation.ts'
import type { Flag } from '../analysis/programs/arguments.ts'
import type { Shell, Word } from '../analysis/shell/steps.ts'

/** What a command says, apart from how it is spelled: the same for `rm -rf ./a/` and `/bin/rm a -f --recursive`. */
export interface Outline {
  family: string
  /** It has operands besides its subcommands. */
  hasTarget: boolean
  /** Subcommands first. */
  operands: Operand[]
  flags: Flag[]
}

export interface Operand {
  value: string
  dynamic: boolean
  /** It may be the value of an option that the tables lack, or one of several tasks. */
  skippable: boolean
}

/** The words by which a command's rules are looked up. */
export const keysOf = ({ family, operands }: Outline): string[] => [family, ...operands.map(({ value }) => value)]

/** `./src/` and `src` are one argument. */
export function plainArgument(value: string): string {
  const relative = value.length > 2 && /^\.[\\/]/.test(value) ? value.slice(2) : value
  return relative.length > 1 && relative.endsWith('/') ? relative.slice(0, -1) : relative
}

/** `isOpen` is for a pattern that ends in `*`, where `git stash *` means more than the default subcommand. */
export function outline(invocation: Invocation, shell: Shell, isOpen = false, depth = 0): Outline {
  const { identity, subcommands, subcommandWords, launched, doubtful, program, syntax } = invocation
  const isCmdlet = syntax.style === 'cmdlet'
  const operand = (value: string, word: Word | undefined, skippable: boolean): Operand => ({
    value: isCmdlet ? plainArgument(value).replaceAll('\\', '/') : plainArgument(value),
    dynamic: word?.kind === 'dynamic',
    skippable,
  })
  const operands = (isOpen ? subcommands.slice(0, subcommandWords.length) : subcommands).map((name, at) =>
    operand(name, subcommandWords[at], doubtful?.includes(subcommandWords[at]!) ?? false),
  )
  const unsure = doubtful && identity.origin !== 'known' ? new Set(doubtful) : undefined
  for (const word of isCmdlet ? [...invocation.valuesOf('-path'), ...invocation.operands] : invocation.operands) {
    operands.push(operand(word.value, word, unsure?.has(word) || program.names === 'each'))
  }
  const flags = invocation.flags.filter(flag => !(isCmdlet && flag.name === '-path'))
  const hasTarget = operands.length > subcommands.length
  if (launched.length === 0 || depth > LIMITS.launches) return { family: identity.family, hasTarget, operands, flags }
  const inner = outline(new Invocation(launched, shell), shell, isOpen, depth + 1)
  return {
    family: identity.family,
    hasTarget: inner.hasTarget,
    operands: [...operands, operand(inner.family, launched[0], false), ...inner.operands],
    flags: [...flags, ...inner.flags],
  }
}
