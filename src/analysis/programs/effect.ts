import { namesFile, reads, writes } from './arguments.ts'
import { inShell } from './inspect/operands.ts'
import type { Invocation } from './invocation.ts'
import type { Finding } from './program.ts'
import { SUBCOMMAND_LIKE } from './words.ts'

const HELP = new Set(['--help', '--version'])
const SHORT_HELP = new Set(['-h', '-help', '-v', '-V', '-version', '-?'])

/** What the program's own inspector finds, and its subcommand's. */
export function inspect(invocation: Invocation): Finding | undefined {
  const own = invocation.program.inspect?.(invocation) ?? quotedCommand(invocation)
  const { syntax } = invocation.identity
  const global = syntax === invocation.syntax ? undefined : syntax.program.inspect?.(invocation)
  return global ? { ...own, ...global, explicit: [...(own?.explicit ?? []), ...(global.explicit ?? [])] } : own
}

/** Some launchers hand a quoted command to a shell, as in `rtk test 'git push'`. A path may hold spaces too. */
function quotedCommand({ program, launched: [first] }: Invocation): Finding | undefined {
  const isQuoted = program.runs !== 'script' && !program.shell && /^[\w-]+\s/.test(first?.value ?? '')
  return isQuoted ? inShell(first) : undefined
}

/** Whether the program itself changes anything, whatever it launches. */
export function changesAnything(invocation: Invocation, finding: Finding | undefined): boolean {
  const { program } = invocation
  const { flags, operands, identity } = invocation
  if (identity.origin === 'local' || finding?.hidden !== undefined) return true
  if (onlyAsksForHelp(invocation)) return false
  if (finding?.changes !== undefined) return finding.changes
  if (flags.some(flag => flag.name === '-whatif' && reads(flag))) return false
  if (flags.some(writes)) return true
  if (flags.some(reads)) return false
  if (program.files === 'sink') return operands.some(namesFile) || identity.syntax.style === 'cmdlet'
  return !program.read || operands.length > (program.maxOperands ?? Infinity)
}

export function onlyAsksForHelp({
  words,
  flags,
  operands,
  launched,
  identity,
  subcommands,
  syntax,
}: Invocation): boolean {
  if (flags.length !== 1 || launched.length > 0) return false
  const { name, option } = flags[0]!
  // The tables can't tell these operands from subcommands: `sometool bucket delete --help`.
  if (operands.length > 0) {
    const isGuessed = identity.origin === 'unknown' || (syntax.isUnlisted && !identity.syntax.program.runsScripts)
    return isGuessed && words.at(-1)!.value === '--help' && operands.every(word => SUBCOMMAND_LIKE.test(word.value))
  }
  // The option is handed to the project's script, which may ignore it.
  if (identity.syntax.program.runsScripts && (syntax.isUnlisted || syntax.name === 'test')) return false
  if (name === '--version' && subcommands.length > 0) return false
  return (
    HELP.has(name) ||
    option?.version ||
    (!option && subcommands.length === 0 && syntax.program.sub !== undefined && SHORT_HELP.has(name))
  )
}

/** The destructive subcommands, options and operands, which a wildcard doesn't cover. */
export function explicitWords(invocation: Invocation, finding: Finding | undefined): string[] {
  const { flags, operands, syntax, module, subcommandWords } = invocation
  const explicit = [...(finding?.explicit ?? [])]
  if (syntax.program.exact && !syntax.name.includes('*'))
    explicit.push(...subcommandWords.slice(-1).map(word => word.value))
  for (const { name, option } of flags) if (option?.explicit || option?.code) explicit.push(name)
  const { explicitOperand, shell } = syntax.program
  if (shell && module) explicit.push(module)
  if (explicitOperand) for (const { value } of operands) if (explicitOperand.test(value)) explicit.push(value)
  return explicit
}
