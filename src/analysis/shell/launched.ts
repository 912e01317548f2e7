import { posix } from 'node:path'
import type { CommandPart } from '../parts.ts'
import { identify } from '../programs/catalog.ts'
import { onlyAsksForHelp } from '../programs/effect.ts'
import { FED } from '../programs/files.ts'
import type { Invocation } from '../programs/invocation.ts'
import { dynamic, joinWords, literal } from './steps.ts'
import type { Assignment, Word } from './steps.ts'
import { isSpread } from './variables.ts'

/** The code that a command is given in an option, as its arguments or on its input. Empty if that is unknown. */
export function inlineCode({ invocation, input, finding }: CommandPart): Word | undefined {
  if (finding?.code) return finding.code
  const { runs, shell } = invocation.program
  const { flags, launched, module } = invocation
  const given = flags.flatMap(({ option, value }) => (option?.code && value ? [value] : []))
  if (given.length > 0) return joinWords(given)
  if (flags.some(({ option }) => option?.reads || option?.tasks) || onlyAsksForHelp(invocation)) return undefined
  const readsInput = launched.length === 0 || launched[0]!.value === '-' || (shell && invocation.has('-s'))
  // Windows PowerShell takes its arguments as a command, unless told that they are a file.
  const isFile =
    runs === 'script' &&
    !module &&
    (shell === 'bash' || invocation.has('-file') || /\.ps1$/i.test(launched[0]?.value ?? ''))
  // `bash <(curl …)` is `curl … | bash` by another name.
  if (runs === 'script' && !module && launched[0]?.value.startsWith('<(')) return dynamic('')
  if (shell && !readsInput && !isFile) {
    return runs === 'script' && shell === 'bash'
      ? launched.find(word => !word.value.startsWith('-'))
      : joinWords(launched)
  }
  // With no command, `ssh` hands its input to a shell.
  if (runs === 'remote' && shell && launched.length === 0) return input
  if (runs !== 'script' || !readsInput) return undefined
  return input ?? dynamic('')
}

/** A tool's image runs that tool on its arguments, as `docker run hashicorp/terraform:1.9 apply` does. */
export function withEntryPoint(invocation: Invocation): Word[] {
  const { launched, operands, subcommands } = invocation
  if (subcommands.at(-1) !== 'run') return launched
  const [given] = invocation.valuesOf('--entrypoint')
  if (given?.value) return [given, ...launched]
  const tool = posix.basename(operands[0]?.value ?? '').replace(/(-cli)?([:@].*)?$/, '')
  const { program } = identify(tool, 'bash').syntax
  const isSubcommand = program.sub && identify(launched[0]!.value, 'bash').origin === 'unknown'
  return isSubcommand ? [literal(tool), ...launched] : launched
}

/** The command that `xargs` builds, with a stand-in for what it reads. */
export function fedWords(invocation: Invocation): Word[] {
  const mark = invocation.valuesOf('-I')[0]?.value ?? FED
  const isMarked = (word: Word): boolean => word.value.includes(mark)
  if (!invocation.launched.some(isMarked)) return [...invocation.launched, dynamic(FED)]
  return invocation.launched.map(word =>
    word.value === mark ? dynamic(FED) : { ...word, value: word.value.replaceAll(mark, FED) },
  )
}

/** `"$@"`, a splatted `@options`, or an unquoted `$CURL_OPTS` or `$(cat options)`. */
function mayBeOptions(word: Word): boolean {
  // `$(git describe)..HEAD` is a range of commits.
  if (word.kind !== 'dynamic' || word.value.includes(')..')) return false
  return (
    isSpread(word) || (word.splits === true && /^(\$\(|`|\$\{?\w*(opt|arg|flag|param|extra|action))/i.test(word.value))
  )
}

/** Whether a command that seems to read may be given, unseen, the option that makes it write. */
export function hidesOptions({ invocation, finding }: CommandPart, expand: (word: Word) => Word[]): boolean {
  const { program, operands } = invocation
  const mayWrite = program.writes !== undefined || program.outputs !== undefined || finding?.changes === false
  // A request has one address, so any other word is likely an option.
  const isRequest = operands.length > 1 && (program.content === 'sent' || invocation.subcommands[0] === 'api')
  // What `find` is given first is a folder, as in `find $(npm root -g) -name a`.
  const suspects = (invocation.identity.family === 'find' ? invocation.words.slice(2) : operands).filter(
    word => mayBeOptions(word) || (isRequest && word.splits && /^\$\{?\w+\}?$/.test(word.value)),
  )
  return (
    (mayWrite || invocation.subcommands[0] === 'api') &&
    suspects.some(word => expand(word).some(value => value.kind === 'dynamic'))
  )
}

export function toAssignment({ value, kind }: Word): Assignment {
  const equals = value.indexOf('=')
  return { name: value.slice(0, equals), value: { value: value.slice(equals + 1), kind } }
}
