import { readFileSync } from 'node:fs'
import { analyze, type Analysis } from '../../src/analysis/analyze.ts'
import type { Risk } from '../../src/analysis/risk/risk.ts'
import type { Call, Place } from '../../src/analysis/types.ts'
import { folderOf } from '../../src/rules/folders.ts'
import { judge, type Policy } from '../../src/rules/judge.ts'
import { withLinks } from '../../src/rules/links.ts'
import { compileGrants, compileRules } from '../../src/rules/sets.ts'
import type { Grant, Offer, Ruling, RuleSource } from '../../src/rules/types.ts'

/** A machine with no files or links. */
export const PLACE: Place = {
  workspace: '/home/ada/site',
  checkout: '/home/ada/site',
  repository: '/home/ada/site',
  roots: ['/home/ada/site'],
  configFiles: [],
  ownUrls: ['http://127.0.0.1:3080'],
  temp: ['/tmp'],
  home: '/home/ada',
  dshHome: '/home/ada/.dsh',
  platform: 'posix',
  ignoreCase: false,
  realPath: path => path,
}

export const WINDOWS: Place = {
  ...PLACE,
  checkout: 'C:\\Users\\Ada\\site',
  repository: 'C:\\Users\\Ada\\site',
  roots: ['C:\\Users\\Ada\\site'],
  temp: ['C:\\Users\\Ada\\AppData\\Local\\Temp'],
  workspace: 'C:\\Users\\Ada\\site',
  home: 'C:\\Users\\Ada',
  dshHome: 'C:\\Users\\Ada\\.dsh',
  platform: 'win32',
  ignoreCase: true,
  realPath: path => path.replaceAll('/', '\\'),
}

export interface Setup {
  deny?: RuleSource[]
  ask?: RuleSource[]
  allow?: RuleSource[]
  askFor?: Policy['askFor']
  grants?: (Offer & Partial<Grant>)[]
  repository?: Policy['repository']
  risks?: Partial<Policy['risks']>
  /** Finds the call's risks. Without it there are none. */
  weigh?(analysis: Analysis): Promise<Risk[]>
  place?: Place
}

export const bash = (command: string, more = {}): Call => ({ tool: 'bash', arguments: { command, ...more } })
export const pwsh = (command: string, more = {}): Call => ({ tool: 'pwsh', arguments: { command, ...more } })
export const read = (path: string): Call => ({ tool: 'read', arguments: { file_path: path } })
export const write = (path: string, more = {}): Call => ({
  tool: 'write',
  arguments: { file_path: path, content: 'file content', ...more },
})

export const analysisOf = async (call: Call, place = PLACE): Promise<Analysis> => analyze(call, place)

export async function judged(call: Call, setup: Setup = {}): Promise<Ruling> {
  const { place = PLACE } = setup
  const policy: Policy = {
    deny: compileRules(setup.deny ?? []),
    ask: compileRules(setup.ask ?? []),
    allow: compileRules(setup.allow ?? [], undefined, 'allow'),
    askFor: setup.askFor ?? 'changes',
    risks: { work: 'ask', remote: 'ask', secrets: 'ask', system: 'ask', ...setup.risks },
    repository: setup.repository,
  }
  const grants = compileGrants(
    (setup.grants ?? []).map((offer, index) => ({ id: `g${index}`, folder: folderOf(place), ...offer })),
  )
  const analysis = await analysisOf(call, withLinks(place, [policy.deny, policy.ask, policy.allow, grants]))
  return judge(analysis, policy, [grants], { escalation: analysis.escalation, risks: await setup.weigh?.(analysis) })
}

/** The verdict, or for a question its cause. */
export async function outcome(call: Call, setup?: Setup): Promise<string> {
  const ruling = await judged(call, setup)
  return ruling.verdict === 'ask' ? ruling.cause : ruling.verdict
}

export async function offered(call: Call, setup?: Setup): Promise<Offer[]> {
  const ruling = await judged(call, setup)
  return ruling.verdict === 'ask' ? ruling.offers : []
}

export const patterns = async (call: Call, setup?: Setup): Promise<string[]> =>
  (await offered(call, setup)).map(offer => offer.pattern)

export const fixture = (name: string): string =>
  readFileSync(new URL(`../fixtures/cases/${name}`, import.meta.url), 'utf8')

export const cases = <Case>(name: string): Case[] =>
  fixture(name)
    .trim()
    .split('\n')
    .map(line => JSON.parse(line) as Case)

/** A list with one command on each line, in which `⏎` is a line break. */
export const commandList = (name: string): string[] =>
  fixture(name)
    .trim()
    .split('\n')
    .map(line => line.replaceAll('⏎', '\n'))

export interface CommandCase {
  shell: 'bash' | 'pwsh'
  command: string
  effect: 'read' | 'change'
}

export const COMMANDS: CommandCase[] = [
  ...['commands.jsonl', 'more-commands.jsonl'].flatMap(cases<CommandCase>),
  ...(['bash', 'pwsh'] as const).flatMap(shell =>
    (['read', 'change'] as const).flatMap(effect =>
      commandList(`${shell}-${effect}s.txt`).map(command => ({ shell, command, effect })),
    ),
  ),
]

export const callOf = ({ shell, command }: CommandCase): Call => ({ tool: shell, arguments: { command } })
