import type { Word } from '../shell/steps.ts'
import type { Flag, Invocation } from './invocation.ts'
import type { Finding } from './program.ts'

const HELP = new Set(['--help', '--version'])
const SHORT_HELP = new Set(['-h', '-help', '-v', '-V', '-version', '-?'])
const NOT_A_FILE = /^(-|\/dev\/(null|stdout|stderr|stdin|tty|fd\/\d+)|\$null|nul)$/i

/** False for the streams and devices that swallow output or pass it on. */
export const namesFile = (word: Word | undefined): word is Word => word !== undefined && !NOT_A_FILE.test(word.value)

/** What the program's own inspector finds, and its subcommand's. */
export function inspect(invocation: Invocation): Finding | undefined {
  const own = invocation.row.program.inspect?.(invocation)
  const { row } = invocation.identity
  const global = row === invocation.row ? undefined : row.program.inspect?.(invocation)
  return global ? { ...own, ...global, risks: [...(own?.risks ?? []), ...(global.risks ?? [])] } : own
}

/** Whether the program itself changes anything, whatever it launches. */
export function changesAnything(invocation: Invocation, finding: Finding | undefined): boolean {
  const { program } = invocation.row
  const { flags, operands, identity } = invocation
  if (identity.origin === 'local' || finding?.hidden !== undefined) return true
  if (onlyAsksForHelp(invocation)) return false
  if (finding?.changes !== undefined) return finding.changes
  if (flags.some(flag => flag.name === '-whatif' && reads(flag))) return false
  if (flags.some(writes)) return true
  if (flags.some(reads)) return false
  if (program.files === 'sink') return operands.some(namesFile) || identity.row.style === 'cmdlet'
  return !program.read || operands.length > (program.maxOperands ?? Infinity)
}

export const writes = ({ option, value }: Flag): boolean =>
  Boolean(option?.writes || (option?.outputs && namesFile(value)))

const reads = ({ option, value }: Flag): boolean =>
  Boolean(option?.reads) && !(value && /^(\$?false|none|0)$/i.test(value.value))

export function onlyAsksForHelp({ flags, operands, launched, identity, subcommands, row }: Invocation): boolean {
  if (flags.length !== 1 || operands.length + launched.length > 0) return false
  const { name, option } = flags[0]!
  // The option is handed to the project's script, which may ignore it.
  if (identity.row.program.runsScripts && (row.isUnlisted || row.name === 'test')) return false
  if (name === '--version' && subcommands.length > 0) return false
  return (
    HELP.has(name) ||
    option?.version ||
    (!option && subcommands.length === 0 && row.program.sub !== undefined && SHORT_HELP.has(name))
  )
}

/** The destructive options and operands, which a wildcard doesn't cover. */
export function risksOf({ flags, operands, row, module }: Invocation, finding: Finding | undefined): string[] {
  const risks = [...(finding?.risks ?? [])]
  for (const { name, option } of flags) if (option?.risky || option?.code) risks.push(name)
  const { riskyOperand, shell } = row.program
  if (shell && module) risks.push(module)
  if (riskyOperand) for (const { value } of operands) if (riskyOperand.test(value)) risks.push(value)
  return risks
}
