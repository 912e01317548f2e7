import type { CommandPart, FilePart, Part } from '../parts.ts'
import type { Invocation } from '../programs/invocation.ts'
import { variablesPrinted } from './by-program/variables.ts'
import { withOwnOptions } from './own-options.ts'

/** Where text ends up: before the model, or on another machine. Undefined if a program only uses it. */
export type Fate = 'shown' | 'sent' | undefined

const SEARCHES = /^(z?grep|rg|ag|ack|select-string)$/
/** Commands that print none of the values in lines such as `KEY=value`. */
const NO_VALUES = [
  /^cut (-d ?[=:] -f ?1|-f ?1 -d ?[=:])( |$)/, // cut -d= -f1
  /^awk -F ?[=:] [^$]*\$1[^$]*$/, // awk -F= '{print $1}'
  /^sed (?:-\w )*s(.)=\.[*+]\$?\1[^&]*\1/, // sed 's/=.*/=hidden/'
  /^grep (-\w )*-\w*o\w* (-\w )*\^?(\[(\^=|[\w-]+)\][*+]|\w)+=?( |$)/, // grep -o '^[A-Z_]*='
  /^(%|foreach\S*) .*(SetEnvironmentVariable|(Set|New)-(Item|Content) .*env:)/is, // % { Set-Item env:$name $value }
]
/** In a credential file, these are secret too: `KEY`, `SENTRY_DSN`, `DATABASE_URL`. */
const SECRET_SETTING = /(key|dsn|connection_?string|(database|db|redis|mongo|postgres)\w*_ur[il])$/i
/** `host:path`, but not `C:\path`. */
const REMOTE_PATH = /^[^/\\]{2,}:/

export const isSearch = ({ identity, subcommands }: Invocation): boolean =>
  SEARCHES.test(identity.family) || (identity.family === 'git' && subcommands[0] === 'grep')

/** It reads its input, and prints none of the values in it. */
function isDiscreet(invocation: Invocation): boolean {
  const isQuiet = isSearch(invocation)
    ? invocation.has('-l', '-c', '-q', '-quiet', '--files', '--files-without-match') ||
      (invocation.has('-L') && invocation.identity.family !== 'rg')
    : invocation.has('--stat', '--name-only', '--name-status', '--brief', '--quiet', '--oneline', '-pubout')
  const text = invocation.words.map(word => word.value).join(' ')
  return isQuiet || NO_VALUES.some(pattern => pattern.test(text))
}

/** Follows text through a call's pipes, substitutions, variables and files. */
export class Flow {
  private parts: Part[]
  private visited = new Set<number>()

  constructor(parts: Part[]) {
    this.parts = parts
  }

  /** What becomes of text that the command at `index` is given. */
  ofInput(index: number): Fate {
    const part = this.parts[index]
    if (part?.kind !== 'command' || this.visited.has(index)) return undefined
    this.visited.add(index)
    const { program, operands, identity } = part.invocation
    if (identity.family === 'read') return worst(operands.map(({ value }) => this.ofVariable(value, index)))
    const launcher = this.parts[index - 1]
    if (launcher?.kind === 'command' && launcher.runs === part && launcher.invocation.identity.family === 'source')
      return this.ofEnvironment(index)
    const stays = program.files === 'copy' && !REMOTE_PATH.test(operands.at(-1)?.value ?? '')
    if (program.content === 'sent' && !stays) return 'sent'
    // What `sudo` or `xargs` is given goes on to the command that it runs.
    const next = this.parts[index + 1]
    if (next?.kind === 'command' && next.step === part.step) return this.ofInput(index + 1)
    const written = part.files.filter(file => file.access === 'write')
    const prints = written.length === 0 || program.files === 'sink'
    const shows =
      (program.content === 'shown' || part.finding?.shows) && prints && !isDiscreet(withOwnOptions(part.invocation))
    return worst([shows ? this.ofOutput(index) : undefined, ...written.map(file => this.ofFile(file, index))])
  }

  /** What becomes of what the part at `index` prints. */
  ofOutput(index: number): Fate {
    const { into } = this.parts[index] as CommandPart | FilePart
    if (into === undefined) return 'shown'
    if (into === 'nowhere') return undefined
    if (typeof into === 'object') return this.ofVariable(into.variable, index)
    const next = this.parts[into]
    return next?.kind === 'file' ? this.ofFile(next, index) : this.ofInput(into)
  }

  private ofVariable(name: string, index: number): Fate {
    // `$KEY`, `${KEY}` or `$env:KEY`
    const reference = new RegExp(String.raw`\$\{?(env:)?${name.replace(/^.*:|\W/g, '')}\b`, 'i')
    return this.ofLater(index, ({ step }) =>
      step.words.some(word => word.kind === 'dynamic' && reference.test(word.value)),
    )
  }

  /** Loading a file shows nothing, unless `env` then prints all that it set, or `echo` a secret of it. */
  private ofEnvironment(index: number): Fate {
    const prints = (part: Part): boolean =>
      part.kind === 'command' &&
      ((part.invocation.words.length === 1 && /^(print)?env$/.test(part.invocation.identity.family)) ||
        variablesPrinted(part).some(name => SECRET_SETTING.test(name)))
    return worst(this.parts.map((part, at) => (at > index && prints(part) ? this.ofOutput(at) : undefined)))
  }

  private ofFile({ locations }: FilePart, index: number): Fate {
    if (locations.some(({ path }) => /^\/dev\/(tcp|udp)\//.test(path))) return 'sent'
    const paths = new Set(locations.map(({ real }) => real))
    return this.ofLater(index, ({ files }) =>
      files.some(file => file.access === 'read' && file.locations.some(({ real }) => paths.has(real))),
    )
  }

  private ofLater(index: number, takes: (command: CommandPart) => boolean): Fate {
    return worst(
      this.parts.map((part, at) =>
        at > index && part.kind === 'command' && takes(part) ? this.ofInput(at) : undefined,
      ),
    )
  }
}

const worst = (fates: Fate[]): Fate => (fates.includes('sent') ? 'sent' : fates.find(Boolean))
