import type { Analysis } from '../facts.ts'
import type { CommandPart, Part } from '../parts.ts'
import { readCode } from '../programs/hazards/code.ts'
import { dangerOf } from '../programs/hazards/command.ts'
import { HAZARDS } from '../programs/hazards/hazard.ts'
import type { Danger } from '../programs/hazards/hazard.ts'
import { dangerOfTool } from '../programs/hazards/tool.ts'
import type { Invocation } from '../programs/invocation.ts'
import { builtInTool } from '../tools.ts'
import { downloadCompiledBy, downloadRunBy } from './by-program/download.ts'
import { onOtherMachine, redirectOnOtherMachine } from './by-program/other-machine.ts'
import { inQueryFiles } from './by-program/query-files.ts'
import { printsSecretVariable, showsSecretVariable } from './by-program/variables.ts'
import { Flow } from './flow.ts'
import type { Risk } from './risk.ts'

/** `-H 'Authorization: …'`, `-H 'X-Api-Key: …'`, `-u ada:…` or `docker login`. */
const SIGNS_IN = /authorization|(key|token)['"]?\s?:|\s(-u|--user)\s|\blogin\s/i

/** The `remote`, `secrets` and `system` risks that follow from a call's programs and words. */
export async function risksByProgram(analysis: Analysis): Promise<Risk[]> {
  const risks: Risk[] = []
  let sender: Invocation | undefined
  for (const [index, part] of analysis.parts.entries()) {
    let danger: Danger | undefined
    if (part.kind === 'command') {
      danger = await dangerOfCommand(part, analysis)
      if (part.remote && sender) danger = onOtherMachine(part, sender, danger)
      else if (part.invocation.program.runs === 'remote') sender = part.invocation
      if (danger?.hazard === 'reveal') danger = whereItGoes(danger, index, analysis)
    } else danger = sender ? redirectOnOtherMachine(part, sender) : dangerOfCall(part, analysis)
    if (danger) risks.push(riskOf(danger, index))
  }
  const shown = showsSecretVariable(analysis)
  return shown ? [...risks, riskOf(shown, -1)] : risks
}

function riskOf({ hazard, target = '', words }: Danger, part: number): Risk {
  return { kind: HAZARDS[hazard], what: hazard, items: [target], part, words }
}

/** For what is no command: a program for `run_code`, an expression, or a tool that dsh doesn't ship. */
function dangerOfCall(part: Part, analysis: Analysis): Danger | undefined {
  const { kind, tool, toolName, arguments: args, effect, files } = analysis
  if (part.kind === 'unknown') return kind === 'program' ? readCode(part.text).danger : downloadCompiledBy(part.text)
  // What a file on this disk is worth is for git to say.
  const removesHere = files.some(file => file.access === 'remove' && file.locations.some(({ is }) => is !== 'missing'))
  if (part.kind !== 'tool' || builtInTool(tool) || removesHere) return undefined
  return dangerOfTool(toolName, args, effect === 'change')
}

async function dangerOfCommand(part: CommandPart, analysis: Analysis): Promise<Danger | undefined> {
  const { invocation, changes, hidden } = part
  const code =
    invocation.program.runs === 'script' || invocation.flags.some(flag => flag.option?.code) ? hidden : undefined
  const danger =
    downloadRunBy(part, analysis.parts) ??
    dangerOf(invocation, changes, inputOf(part)) ??
    (code ? readCode(code).danger : undefined) ??
    printsSecretVariable(part, analysis.source ?? '') ??
    (await inQueryFiles(part, analysis))
  return danger?.hazard === 'data' && isForTests(part) ? undefined : danger
}

/** PowerShell pipes a bare string, as in `'select 1' | sqlcmd`. */
const inputOf = ({ input, step }: CommandPart): string | undefined =>
  input?.value ?? /^(["'])(.*?)\1\s?\|/s.exec(step.pipeline ?? '')?.[2]

/** `RAILS_ENV=test` and `--env=testing` pick a database that every test run rebuilds. */
const isForTests = ({ environment, invocation }: CommandPart): boolean =>
  environment.some(({ name, value }) => name.endsWith('_ENV') && value.value === 'test') ||
  invocation.words.some(word => /^(\w+_ENV|--env)=test(ing)?$/.test(word.value))

/** A secret that a command prints is at stake only if it reaches the model, or is sent other than to sign in. */
function whereItGoes(danger: Danger, index: number, analysis: Analysis): Danger | undefined {
  const fate = new Flow(analysis).ofOutput(index)
  if (fate === 'sent' && !SIGNS_IN.test(analysis.source ?? '')) return { ...danger, hazard: 'send' }
  return fate === 'shown' ? danger : undefined
}
