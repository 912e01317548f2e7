import { readFileSync } from 'node:fs'
import { analyze, compileGrants, compileRules, judge } from '../../src/rules/index.ts'
import type { Analysis, Call, Grant, Judgement, Offer, Place, Policy, RuleSource } from '../../src/rules/index.ts'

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
  grants?: Offer[]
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

export async function judged(call: Call, setup: Setup = {}): Promise<Judgement> {
  const analysis = await analysisOf(call, setup.place)
  const policy = {
    deny: compileRules(setup.deny ?? []),
    ask: compileRules(setup.ask ?? []),
    allow: compileRules(setup.allow ?? []),
    askFor: setup.askFor ?? 'changes',
  }
  const grants = (setup.grants ?? []).map((offer, index): Grant => ({ id: `g${index}`, ...offer }))
  return judge(analysis, policy, [compileGrants(grants)], analysis.escalation)
}

/** The verdict, or for a question its cause. */
export async function outcome(call: Call, setup?: Setup): Promise<string> {
  const judgement = await judged(call, setup)
  return judgement.verdict === 'ask' ? judgement.cause : judgement.verdict
}

export async function offered(call: Call, setup?: Setup): Promise<Offer[]> {
  const judgement = await judged(call, setup)
  return judgement.verdict === 'ask' ? judgement.offers : []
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
