import { nameSet } from '../analysis/names.ts'
import { builtInTool } from '../analysis/tools.ts'
import { NoMeaning } from './command-pattern.ts'
import { holdsStatement } from './sql.ts'
import type { Stance } from './types.ts'

/** A rule taken apart at its brackets. */
export interface Spelling {
  name: string
  pattern?: string
  args?: Record<string, string>
}

/** Claude Code's tools, where dsh's name is more than the same words with `_` between them. */
const TOOLS = new Map(
  Object.entries({
    pwsh: 'powershell',
    read: 'notebookread',
    write: 'edit multiedit notebookedit',
    web_fetch: 'webfetch',
    web_search: 'websearch',
    glob: 'ls',
    'subagent*': 'task agent',
    skill: 'slashcommand',
    job_kill: 'killshell killbash taskstop',
    job_output: 'bashoutput taskoutput',
    team_task_create: 'taskcreate',
    team_task_update: 'taskupdate',
    team_task_get: 'taskget',
    team_task_list: 'tasklist',
    schedule_create: 'croncreate schedulewakeup',
    schedule_delete: 'crondelete',
    schedule_list: 'cronlist',
    create_worktree: 'enterworktree',
    list_mcp_resources: 'listmcpresourcestool',
    read_mcp_resource: 'readmcpresourcetool',
  }).flatMap(([tool, names]) => names.split(' ').map(name => [name, tool] as const)),
)
const WITHOUT_COUNTERPART = nameSet(`
  Artifact Cd EnterPlanMode ExitWorktree MCPSearch Monitor PushNotification RemoteTrigger TeamCreate TeamDelete TodoRead
  ToolSearch`)
/** Names that no plugin is likely to give a tool, and so are Claude Code's in any case. */
const UNMISTAKABLE = /^(powershell|multiedit|notebookedit|webfetch|websearch)$/

export const isClaudes = (name: string): boolean => /^[A-Z]/.test(name)

/** Says a rule of Claude Code's in our own spelling, and leaves ours as they are. */
export function translate({ name, pattern }: Spelling, stance: Stance): Spelling {
  if (/^mcp__(?!.+__.)[^*]+$/i.test(name)) return translate({ name: `${name.replace(/__$/, '')}__*`, pattern }, stance)
  if (WITHOUT_COUNTERPART.has(name)) throw new NoMeaning(({ rules }) => rules.noSuchTool(name))
  const isOurs = !isClaudes(name) && !UNMISTAKABLE.test(name) && !(name === 'edit' && pattern)
  const snake = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase()
  const tool = isOurs ? name : (TOOLS.get(name.toLowerCase()) ?? (builtInTool(snake) ? snake : name))
  const isFiles = tool === 'read' || tool === 'write'
  if (pattern === undefined) return { name: tool, pattern: isFiles && !isOurs ? '//**' : undefined }
  if (pattern.startsWith('=')) return { name: tool, pattern }
  if (isFiles || tool === 'grep') return { name: tool, pattern: isClaudes(name) ? path(pattern, stance) : pattern }
  if (tool === 'bash' || tool === 'pwsh')
    return isClaudes(name) ? command(tool, pattern, stance) : { name: tool, pattern }
  if (/^(domain:)?\*+$|^\*\*\/\*$/.test(pattern)) return { name: tool }
  if (tool === 'skill') return { name: tool, args: { name: skillName(pattern) } }
  if (tool !== 'subagent*') return { name: tool, pattern }
  const [, key, value] = /^(model|cwd|description|prompt):(.+)$/.exec(pattern) ?? []
  if (key && stance === 'forbid') return { name: tool, args: { [key]: value! } }
  throw new NoMeaning(({ rules }) => rules.noSuchAgent(pattern))
}

/** `review *` and `/review` are the skill `review`, with whatever arguments. `docs:*` is all that start so. */
const skillName = (pattern: string): string =>
  pattern
    .split(' ')[0]!
    .replace(/^(skill:|\/)/, '')
    .replace(/:\*$/, '*')

/** `/src` starts at the project's root. To forbid, `secrets/**` is that folder at any depth. */
function path(pattern: string, stance: Stance): string {
  if (stance === 'allow') return /^\/(?!\/)/.test(pattern) ? `.${pattern}` : pattern
  if (pattern.startsWith('/*')) return `.${pattern}`
  return /^(?!\.\.?\/|~\/)[^/*:$\\]+\/\*\*$/.test(pattern) ? `**/${pattern}` : pattern
}

function command(name: string, escaped: string, stance: Stance): Spelling {
  if (/^:?\*$/.test(escaped)) return { name }
  const [parameter, value] = stance === 'forbid' ? escaped.split(':') : []
  if (parameter === 'run_in_background') return { name, args: { run_in_background: value?.trim() || '*' } }
  if (parameter === 'dangerouslyDisableSandbox') return { name, args: { sandbox_permissions: '*' } }
  // In `git commit -m ':*`, the prefix ends inside a quote.
  const pattern = escaped
    .replace(name === 'bash' ? /\\([()\\])/g : /\\([()])/g, '$1')
    .replace(/^([^'"]*)['"]([^'"]*?) ?:?\*$/, '$1$2*')
  const isLine = stance === 'allow' && /[|;&<>]/.test(pattern) && !pattern.includes('*')
  return { name, pattern: isLine ? `=${pattern}` : pattern }
}

/** Mends the slips that would leave a deny or ask rule, whose meaning is plain, matching nothing. */
export function mend({ name, pattern }: Spelling): Spelling {
  if (pattern === undefined || pattern.startsWith('=')) return { name, pattern }
  if (/^(Glob|LS)$/.test(name) && /[^*/]/.test(pattern)) return { name: 'Read', pattern }
  if (/^web_?fetch$/i.test(name) && !/^domain:|^\*+$/.test(pattern)) {
    // `https://example.com/*` names a host, whereas `https://example.com/a` is left to be refused.
    return { name, pattern: `domain:${pattern.replace(/^(url:)?(https?|\*):\/\/|\/\**$|:\*$/g, '') || '*'}` }
  }
  return { name, pattern: /^(bash|pwsh|powershell)$/i.test(name) ? mendCommand(pattern) : pattern }
}

function mendCommand(pattern: string): string {
  if (/^(domain|run_in_background|dangerouslyDisableSandbox):|\(\)/.test(pattern)) return pattern
  // `DROP TABLE *` is no command, but what one is given.
  if (/^(DROP|TRUNCATE|ALTER)\b/.test(pattern) || (/^\w+ \w+[ :*]*$/.test(pattern) && holdsStatement(pattern))) {
    return `*${pattern.replace(/ ?:\*$/, ' ').replace(/\*$/, '')}*`
  }
  return pattern
    .replace(/^command:(?!\*$)/, '')
    // `git push:*--force*` and `dd if=:*`
    .replace(/(?<!:):\*(?!$)|(?<==) ?:\*$/g, '*')
    // `git:push` and `rm:-rf:*`, but not `C:/tools/rm`
    .replace(/^[\w.-]{2,}(:[^\s:*]+)+/, words => words.replaceAll(':', ' '))
}
