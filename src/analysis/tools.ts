import { nameSet, splitNames } from './names.ts'
import type { Shell } from './shell/steps.ts'
import type { Effect } from './types.ts'

export type Tool =
  /** `bookkeeping` changes only the agent's own state, so it needs no grant and uses no budget. */
  | { kind: 'bookkeeping' }
  /** `agent` starts one whose calls never reach the gate. `resource` reads from the MCP server that it names. */
  | { kind: 'agent' | 'resource' }
  | { kind: Effect }
  | { kind: 'shell'; shell: Shell }
  /** `path` names the argument that holds the file. */
  | { kind: 'file'; access: 'read' | 'write'; path: string }
  | { kind: 'editor' | 'patch' | 'search' | 'terminal' | 'program' | 'plugins' }

export const FILE_TOOLS = new Set<Tool['kind'] | undefined>(['file', 'editor', 'patch', 'search'])

const TABLE: Record<string, Tool> = {
  bash: { kind: 'shell', shell: 'bash' },
  pwsh: { kind: 'shell', shell: 'pwsh' },
  'read read_image lsp': { kind: 'file', access: 'read', path: 'file_path' },
  'write edit': { kind: 'file', access: 'write', path: 'file_path' },
  str_replace_editor: { kind: 'editor' },
  apply_patch: { kind: 'patch' },
  grep: { kind: 'search' },
  terminal_send: { kind: 'terminal' },
  'run_code workflow': { kind: 'program' },
  'subagent_codex subagent_claude_code subagent_oar': { kind: 'agent' },
  'read_mcp_resource list_mcp_resources list_mcp_resource_templates': { kind: 'resource' },
  plugin_manager: { kind: 'plugins' },
  [`glob web_fetch web_search skill ask_user_question get_goal job_list job_output list_agents wait_agent
    terminal_list terminal_read schedule_list team_task_get team_task_list session_search session_trace
    session_event_read session_event_search session_event_trace
    cordis_inspect_list cordis_inspect_query cordis_inspect_self`]: { kind: 'read' },
  // Starting or steering another agent is free, since each call of that agent is gated in turn.
  [`todo_write create_goal update_goal report exit_plan_mode job_kill working_directory structured_output
    subagent subagent_fork ralph spawn_teammate followup_task send_message interrupt_agent
    team_task_create team_task_update terminal_open terminal_close terminal_signal`]: { kind: 'bookkeeping' },
  'schedule_create schedule_delete cordis_define cordis_run cordis_stop cordis_undefine': { kind: 'change' },
}

const TOOLS = new Map(
  Object.entries(TABLE).flatMap(([names, tool]) => splitNames(names).map(([name]) => [name!, tool] as const)),
)

export const BUILT_IN_NAMES: string[] = [...TOOLS.keys()]

const READING_VERBS = nameSet(`
  get list search read find show view describe lookup inspect count fetch browse grep glob stat status diff preview`)

const CHANGING_WORDS = nameSet(`
  and or then create update delete remove write set add edit put post patch send execute exec run apply replace insert
  upsert drop move rename mark clear reset save upload install kill stop start restart merge push close cancel purge
  destroy modify publish deploy submit approve lock unlock sync import toggle change archive download append pop`)

/** Those that are also nouns, and so harmless after a reading verb: `get_workflow_run`, `list_merge_requests`. */
const NOUNS_TOO = nameSet('run post patch merge push deploy lock change archive import sync')

/** After its subject, as in `git_status` or `issue_read`. */
const FINAL_READ = /^(git_(status|diff|log|show)(_(un)?staged)?|(issue|pull_request|file)_read)$/
const WRITING_VERBS = nameSet('write edit create delete remove move rename replace insert append save')

export const canonicalToolName = (name: string): string => name.toLowerCase().replaceAll('-', '_')

export const builtInTool = (name: string): Tool | undefined => TOOLS.get(name)

/** A tool that the table lacks is a change, unless its name plainly only reads. */
export function guessTool(name: string): Tool {
  const words = wordsOf(name)
  const verb = words.findIndex(word => READING_VERBS.has(word))
  // In `list_push` the first word is the noun.
  const takesObject = words.length > 2 || words[0] === 'get'
  const changes = words.some(
    (word, at) => CHANGING_WORDS.has(word) && !(takesObject && at > verb && NOUNS_TOO.has(word)),
  )
  // Further on, a verb is more likely a noun, as in `empty_trash_list`. One word before it may be a product's name.
  const leads = verb === 0 || (verb === 1 && /^(get|search|describe|find|list_)/.test(words.slice(1).join('_')))
  return { kind: (leads && !changes) || FINAL_READ.test(words.join('_')) ? 'read' : 'change' }
}

export const isNamedForWriting = (name: string): boolean => wordsOf(name).some(word => WRITING_VERBS.has(word))

/** The words of a tool's own name, without its MCP server's. */
function wordsOf(name: string): string[] {
  const own = name.startsWith('mcp__') ? name.slice(name.indexOf('__', 5) + 2) : name
  return own
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
}
