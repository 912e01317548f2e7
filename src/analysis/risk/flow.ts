import type { Analysis } from '../facts.ts'
import type { CommandPart, FilePart, Part } from '../parts.ts'
import { joinWords } from '../shell/steps.ts'
import { bareVariables, variablesPrinted } from './by-program/variables.ts'
import { isDiscreet, SECRET_SETTING } from './discreet.ts'

/** Where text ends up: before the model, or on another machine. Undefined if a program only uses it. */
export type Fate = 'shown' | 'sent' | undefined

/** `requests.post(…)`, `fetch(…)` */
const SENDING_CODE = /\b(requests|urllib|httpx|axios|socket|https?\.request)\b|fetch\(/
/** `print(…)`, `console.log(…)`, a `run_code` program's `return`, or PowerShell's `[IO.File]::ReadAllText(…)` */
const PRINTING_CODE = /print|console\.|stdout|puts|echo|return|::/
/** Each prints every variable. */
const LISTS_ENVIRONMENT =
  /^((\S*\/)?(print)?env|env .* env|set|export|(export|declare|typeset) -\w+|\S+ env:[\\/*]*|echo .*\$\{!.*)$/is
/** Code that takes the environment whole: `const { A } = process.env` or `print(os.environ)`. */
const TAKES_ENVIRONMENT = /(\} ?= ?|(print|console\.\w+)\((dict\()?)(process\.env|os\.environ)(?![.[])/
/** `% { Set-Item env:$name $value }` */
const SETS_ENVIRONMENT = /^(%|foreach\S*) .*(SetEnvironmentVariable|(Set|New)-(Item|Content) .*env:)/is
/** `set -x` or `bash -xc`, after which the shell prints each assignment. */
const TRACES = /^(set|(ba|z|da)?sh) (-\w+ )?(-[a-z]*x|-o xtrace)/
/** Each part may lead to each later one, so in a longer script all text is taken to be shown. */
const MAX_PARTS_FOLLOWED = 2000
/** `host:path`, but not `C:\path`. */
const REMOTE_PATH = /^[^/\\]{2,}:/

export const fateInCode = (code = ''): Fate =>
  SENDING_CODE.test(code) ? 'sent' : PRINTING_CODE.test(code) ? 'shown' : undefined

/** Follows text through a call's pipes, substitutions, variables and files. */
export class Flow {
  private parts: Part[]
  private analysis: Analysis
  private visited = new Set<number>()

  constructor(analysis: Analysis) {
    this.analysis = analysis
    this.parts = analysis.parts
  }

  /** What becomes of text that the command at `index` is given. */
  ofInput(index: number): Fate {
    const part = this.parts[index]
    if (part?.kind !== 'command' || this.visited.has(index)) return undefined
    if (this.parts.length > MAX_PARTS_FOLLOWED) return 'shown'
    this.visited.add(index)
    const { program, operands, identity } = part.invocation
    if (/^(read|mapfile|readarray)$/.test(identity.family))
      return worst(operands.map(({ value }) => this.ofVariable(value, index)))
    if (identity.family === 'eval' || spells(SETS_ENVIRONMENT, part)) return this.ofEnvironment(index)
    if (identity.family === 'env' && spells(LISTS_ENVIRONMENT, part)) return 'shown'
    if (identity.family === 'node' && part.invocation.has('--env-file')) return this.ofEnvironment(index - 1)
    const launcher = this.parts[index - 1]
    if (launcher?.kind === 'command' && launcher.runs === part && launcher.invocation.identity.family === 'source')
      return this.ofEnvironment(index)
    const stays = program.files === 'copy' && !REMOTE_PATH.test(operands.at(-1)?.value ?? '')
    const inCode = fateInCode(part.hidden)
    if ((program.content === 'sent' && !stays) || inCode === 'sent') return 'sent'
    // What `sudo` or `xargs` is given goes on to the command that it runs.
    const next = this.parts[index + 1]
    if (next?.kind === 'command' && next.step === part.step) return this.ofInput(index + 1)
    const written = part.files.filter(file => file.access === 'write')
    const prints = written.length === 0 || program.files === 'sink'
    const passesOn = (program.content === 'shown' || part.finding?.shows) && prints
    const shows = (passesOn || inCode) && !isDiscreet(part)
    return worst([shows ? this.ofOutput(index) : undefined, ...written.map(file => this.ofFile(file, index))])
  }

  /** What becomes of what the part at `index` prints. */
  ofOutput(index: number): Fate {
    const { into } = this.parts[index] as CommandPart | FilePart
    if (into === undefined || this.parts.length > MAX_PARTS_FOLLOWED) return 'shown'
    if (into === 'nowhere') return undefined
    // What `export $(cat .env)` sets has no one name.
    if (typeof into === 'object')
      return /^[$`]/.test(into.variable) ? this.ofEnvironment(index) : this.ofVariable(into.variable, index)
    const next = this.parts[into]
    return next?.kind === 'file' ? this.ofFile(next, index) : this.ofInput(into)
  }

  private ofVariable(name: string, index: number): Fate {
    // `$KEY`, `${KEY}` or `$env:KEY`
    const reference = new RegExp(String.raw`\$\{?(env:)?${name.replace(/^.*:|\W/g, '')}\b`, 'i')
    if (this.isTraced(index) || bareVariables(this.analysis).some(bare => reference.test(`$${bare}`))) return 'shown'
    // PowerShell pipes a variable with no command: `$a | ConvertTo-Json`.
    const isPiped = ({ step }: CommandPart): boolean =>
      reference.test(/^\$[\w:]+(?= ?\|)/.exec(step.pipeline ?? '')?.[0] ?? '')
    return this.ofLater(
      index,
      part => isPiped(part) || part.step.words.some(word => word.kind === 'dynamic' && reference.test(word.value)),
    )
  }

  /** Loading a file shows nothing, unless the shell traces that, `env` then prints all that it set, or `echo` a secret of it. */
  private ofEnvironment(index: number): Fate {
    if (this.isTraced(index)) return 'shown'
    const prints = (part: Part): boolean =>
      spells(LISTS_ENVIRONMENT, part) ||
      (part.kind === 'command' &&
        (variablesPrinted(part).some(name => SECRET_SETTING.test(name)) ||
          (TAKES_ENVIRONMENT.test(part.hidden ?? '') && fateInCode(part.hidden) === 'shown')))
    return worst(this.parts.map((part, at) => (at > index && prints(part) ? this.ofOutput(at) : undefined)))
  }

  private isTraced(index: number): boolean {
    return this.parts.slice(0, index).some(part => spells(TRACES, part))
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

const spells = (pattern: RegExp, part: Part): boolean =>
  part.kind === 'command' && pattern.test(joinWords(part.invocation.words).value.slice(0, 2000))
