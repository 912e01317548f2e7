import type { Analysis } from '../analyze.ts'
import type { CommandPart, Part } from '../parts.ts'
import { changesAnything, inspect } from '../programs/effect.ts'
import { readCode } from '../programs/hazards/code.ts'
import { stakeOf } from '../programs/hazards/command.ts'
import { HAZARDS } from '../programs/hazards/hazard.ts'
import type { Stake } from '../programs/hazards/hazard.ts'
import { stakeOfTool } from '../programs/hazards/tool.ts'
import { Invocation } from '../programs/invocation.ts'
import { maskSecrets } from '../secrets.ts'
import { literal } from '../shell/steps.ts'
import { builtInTool } from '../tools.ts'
import { downloadRunBy } from './by-program/download.ts'
import { onOtherMachine } from './by-program/other-machine.ts'
import { printsSecretVariable } from './by-program/variables.ts'
import type { Risk } from './risk.ts'

const MAX_LENGTH = 120

/** The `remote`, `secrets` and `system` risks that follow from a call's programs and words, with no look at the disk. */
export function risksByProgram(analysis: Analysis): Risk[] {
  const risks: Risk[] = []
  let sender: Invocation | undefined
  for (const [index, part] of analysis.parts.entries()) {
    let stake = part.kind === 'command' ? stakeOfCommand(part, analysis) : stakeOfCall(part, analysis)
    if (part.kind === 'command') {
      if (part.remote && sender) stake = onOtherMachine(part, sender, stake)
      else if (part.invocation.program.runs === 'remote') sender = part.invocation
    }
    if (!stake) continue
    const { hazard, target = '', words } = stake
    risks.push({
      kind: HAZARDS[hazard],
      what: hazard,
      items: [recordable(target)],
      part: index,
      words: words.map(recordable),
    })
  }
  return risks
}

function recordable(text: string): string {
  const masked = maskSecrets(text.slice(0, 20 * MAX_LENGTH))
  return masked.length > MAX_LENGTH ? `${masked.slice(0, MAX_LENGTH - 1)}…` : masked
}

/** For a call that is no shell command: a program for `run_code`, or a tool that dsh doesn't ship. */
function stakeOfCall(part: Part, { kind, tool, toolName, arguments: args, effect }: Analysis): Stake | undefined {
  if (part.kind === 'unknown' && kind === 'program') return stakeOfCode(part.text)
  if (part.kind !== 'tool' || builtInTool(tool)) return undefined
  const line = effect === 'change' && typeof args.command === 'string' ? args.command : ''
  return stakeOfTool(toolName, args, effect === 'change') ?? stakeOfLine(line)
}

function stakeOfCommand(part: CommandPart, { parts, source = '' }: Analysis): Stake | undefined {
  const { invocation, changes, hidden } = part
  const code = invocation.program.runs === 'script' ? hidden : undefined
  const stake =
    downloadRunBy(part) ??
    stakeOf(invocation, changes, inputOf(part)) ??
    (code ? stakeOfCode(code) : printsSecretVariable(part, source))
  if (stake?.hazard === 'reveal' && !reachesModel(part, parts)) return undefined
  return stake?.hazard === 'data' && isForTests(part) ? undefined : stake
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

function reachesModel({ into }: CommandPart, parts: Part[]): boolean {
  const next = typeof into === 'number' ? parts[into] : undefined
  return (
    into === undefined ||
    (next?.kind === 'command' && next.invocation.program.content === 'shown' && reachesModel(next, parts))
  )
}

function stakeOfCode(source: string): Stake | undefined {
  const { stake, commands } = readCode(source)
  return stake ?? commands.map(stakeOfLine).find(Boolean)
}

/** For a command line that code or a tool hands to a shell. Its quoting is rarely whole, so it is only split. */
function stakeOfLine(line: string): Stake | undefined {
  for (const command of line.slice(0, 10_000).split(/&&|\|\||[;\n]/)) {
    const words = command.match(/"[^"]*"|'[^']*'|\S+/g)?.map(word => literal(word.replace(/^["']|["']$/g, '')))
    const invocation = words && new Invocation(words, 'bash')
    const stake = invocation && stakeOf(invocation, changesAnything(invocation, inspect(invocation)))
    if (stake) return stake
  }
  return undefined
}
