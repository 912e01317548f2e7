import { commandLine, wordsOf } from '../words.ts'
import type { Danger } from './hazard.ts'
import { destructiveStatement } from './statements.ts'
import { destroys, hazardToSecrets } from './verbs.ts'

const ACTION_ARGUMENT = /^(action|operation|op|method|verb|http_?method)$/i
const SQL_ARGUMENT = /sql|quer(y|ies)|statements?|cypher|^(command|script)$/i
const COMMAND_ARGUMENT = /(^|_)(command|cmd)$/i
const LIST_ARGUMENT = /^(args|argv|arguments)$/
const MACHINE_ARGUMENT = /^(host(name)?|server|container|pod)(_?(name|id))?$/i
const TARGET_ARGUMENT = /(name|ids?|key|path|url|repo|bucket|table|collection|database|project|branch|index)$/i
/** What these act on is a page or an editor on this machine. */
const ON_SCREEN = /^(browser|puppeteer|playwright|stagehand|page|editor|drag)$/

/** What an MCP tool, or another that dsh doesn't ship, puts at stake by its name and its arguments. */
export function dangerOfTool(name: string, args: Record<string, unknown>, changes: boolean): Danger | undefined {
  const own = name.replace(/^mcp__.+?__/, '')
  const words = wordsOf(own)
  // Some servers wrap their arguments, as in `{ params: { sql } }`.
  const given = [args, args.params, args.input].flatMap(each =>
    typeof each === 'object' ? Object.entries(each ?? {}) : [],
  )
  const texts = (key: RegExp): string[] =>
    given
      .flatMap(([argument, value]) => (key.test(argument) ? value : []))
      .filter(value => typeof value === 'string' || typeof value === 'number')
      .map(String)
  const target = [own, ...texts(TARGET_ARGUMENT).slice(0, 3)].join(' ')
  const danger = (hazard: Danger['hazard'], shown = own): Danger => ({ hazard, words: [shown], target })

  const secret = hazardToSecrets([own])
  if (secret) return danger(secret)
  if (!changes || ON_SCREEN.test(words[0] ?? '') || (args.dry_run ?? args.dryRun) === true) return undefined
  for (const sql of texts(SQL_ARGUMENT)) {
    const statement = destructiveStatement(sql)
    if (statement) return { hazard: 'data', words: [sql], target: statement }
  }
  // A `command` may be a shell's, where `rm` and `clear` mean other things.
  const commands = texts(COMMAND_ARGUMENT).filter(text => /^(delete|destroy|drop|purge)$/.test(text))
  const verb = [own, ...texts(ACTION_ARGUMENT), ...commands].find(text => !text.includes(' ') && destroys(text, [own]))
  if (verb) return danger('delete', verb)
  if (words.join(' ') === 'update many') return danger('overwrite')
  if (texts(ACTION_ARGUMENT).some(text => /^put$/i.test(text))) return danger('overwrite', 'PUT')
  if (words.includes('push') && args.force === true) return danger('forcePush', 'force')
  if (words.includes('update') && (args.private === false || args.visibility === 'public'))
    return danger('expose', 'public')
  if (words.includes('publish') && !words.some(word => /^(message|event)s?$/.test(word))) return danger('publish')
  if (words.includes('deploy')) return danger('deploy')
  return words.some(word => /^(apply|update|patch|upgrade)$/.test(word)) && /terraform|kube|k8s|helm|pulumi/i.test(name)
    ? danger('apply')
    : undefined
}

/** The command line that a tool is given. One that runs on another machine is written as `ssh` would take it. */
export function commandOfTool(name: string, args: Record<string, unknown>): string {
  const textsOf = (key: RegExp): string[] =>
    Object.entries(args)
      .filter(([argument]) => key.test(argument))
      .map(([, value]) => [value].flat().filter(each => typeof each === 'string'))
      .find(texts => texts.length > 0) ?? []
  const [command, rest] = [textsOf(COMMAND_ARGUMENT), textsOf(LIST_ARGUMENT)]
  // A server that wraps one program is named for it, as in `mcp__kubectl__run { args }`.
  const program = command.length === 0 && Array.isArray(args.args) ? name.split('__').slice(1, 2) : []
  const line = commandLine([...program, ...command, ...rest])
  const machine = textsOf(MACHINE_ARGUMENT)[0] ?? (wordsOf(name).includes('ssh') ? name : undefined)
  return line && machine ? commandLine(['ssh', machine, line]) : line
}
