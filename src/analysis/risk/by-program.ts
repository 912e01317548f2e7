import type { Analysis } from '../analyze.ts'
import type { CommandPart, Part } from '../parts.ts'
import { changesAnything, inspect } from '../programs/effect.ts'
import { readCode } from '../programs/hazards/code.ts'
import { dangerOf } from '../programs/hazards/command.ts'
import { HAZARDS } from '../programs/hazards/hazard.ts'
import type { Danger } from '../programs/hazards/hazard.ts'
import { dangerOfTool } from '../programs/hazards/tool.ts'
import { Invocation } from '../programs/invocation.ts'
import { literal } from '../shell/steps.ts'
import { builtInTool } from '../tools.ts'
import { downloadRunBy } from './by-program/download.ts'
import { onOtherMachine } from './by-program/other-machine.ts'
import { printsSecretVariable } from './by-program/variables.ts'
import { Flow } from './flow.ts'
import type { Risk } from './risk.ts'

const MAX_PARTS_FOLLOWED = 2000
/** `-H 'Authorization: …'`, `-H 'X-Api-Key: …'`, `-u ada:…` or `docker login`. */
const SIGNS_IN = /authorization|(key|token)['"]?\s?:|\s(-u|--user)\s|\blogin\s/i

/** The `remote`, `secrets` and `system` risks that follow from a call's programs and words, with no look at the disk. */
export function risksByProgram(analysis: Analysis): Risk[] {
  const risks: Risk[] = []
  let sender: Invocation | undefined
  for (const [index, part] of analysis.parts.entries()) {
    let danger = part.kind === 'command' ? dangerOfCommand(part, analysis) : dangerOfCall(part, analysis)
    if (part.kind === 'command') {
      if (part.remote && sender) danger = onOtherMachine(part, sender, danger)
      else if (part.invocation.program.runs === 'remote') sender = part.invocation
    }
    if (danger?.hazard === 'reveal' && part.kind === 'command') danger = whereItGoes(danger, index, analysis)
    if (!danger) continue
    const { hazard, target = '', words } = danger
    risks.push({ kind: HAZARDS[hazard], what: hazard, items: [target], part: index, words })
  }
  return risks
}

/** For a call that is no shell command: a program for `run_code`, or a tool that dsh doesn't ship. */
function dangerOfCall(part: Part, { kind, tool, toolName, arguments: args, effect }: Analysis): Danger | undefined {
  if (part.kind === 'unknown' && kind === 'program') return dangerOfCode(part.text)
  if (part.kind !== 'tool' || builtInTool(tool)) return undefined
  const line = effect === 'change' && typeof args.command === 'string' ? args.command : ''
  return dangerOfTool(toolName, args, effect === 'change') ?? dangerOfLine(line)
}

function dangerOfCommand(part: CommandPart, { source = '' }: Analysis): Danger | undefined {
  const { invocation, changes, hidden } = part
  const code = invocation.program.runs === 'script' ? hidden : undefined
  const danger =
    downloadRunBy(part) ??
    dangerOf(invocation, changes, inputOf(part)) ??
    (code ? dangerOfCode(code) : printsSecretVariable(part, source))
  return danger?.hazard === 'data' && isForTests(part) ? undefined : danger
}

/** The text on a command's input, or else the name of the file that it comes from. */
function inputOf({ input, step }: CommandPart): string | undefined {
  // PowerShell pipes a bare string, as in `'select 1' | sqlcmd`.
  const [, , bare, file] = /^(?:(["'])(.*?)\1|cat (\S+))\s?\|/s.exec(step.pipeline ?? '') ?? []
  return (input ?? step.input?.word)?.value ?? bare ?? file
}

/** `RAILS_ENV=test` and `--env=testing` pick a database that every test run rebuilds. */
const isForTests = ({ environment, invocation }: CommandPart): boolean =>
  environment.some(({ name, value }) => name.endsWith('_ENV') && value.value === 'test') ||
  invocation.words.some(word => /^(\w+_ENV|--env)=test(ing)?$/.test(word.value))

/** A secret that a command prints is at stake only if it reaches the model, or is sent other than to sign in. */
function whereItGoes(danger: Danger, index: number, { parts, source = '' }: Analysis): Danger | undefined {
  const fate = parts.length > MAX_PARTS_FOLLOWED ? 'shown' : new Flow(parts).ofOutput(index)
  if (fate === 'sent' && !SIGNS_IN.test(source)) return { ...danger, hazard: 'send' }
  return fate === 'shown' ? danger : undefined
}

function dangerOfCode(source: string): Danger | undefined {
  const { danger, commands } = readCode(source)
  return danger ?? commands.map(dangerOfLine).find(Boolean)
}

/** For a command line that code or a tool hands to a shell. Its quoting is rarely whole, so it is only split. */
function dangerOfLine(line: string): Danger | undefined {
  for (const command of line.slice(0, 10_000).split(/&&|\|\||[;\n]/)) {
    const words = command.match(/"[^"]*"|'[^']*'|\S+/g)?.map(word => literal(word.replace(/^["']|["']$/g, '')))
    const invocation = words && new Invocation(words, 'bash')
    const danger = invocation && dangerOf(invocation, changesAnything(invocation, inspect(invocation)))
    if (danger) return danger
  }
  return undefined
}
