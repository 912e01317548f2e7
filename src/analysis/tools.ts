import { splitNames } from './names.ts'
import type { Shell } from './shell/steps.ts'
import { guessEffect } from './tool-names.ts'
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
    cordis_inspect_list cordis_inspect_query cordis_inspect_self present plugin_market load_workspace_dependencies
    list_subagent_models schedule_view im_history stagehand_observe stagehand_extract stagehand_screenshot`]: {
    kind: 'read',
  },
  // Starting or steering another agent is free, since each call of that agent is gated in turn.
  [`todo_write create_goal update_goal report exit_plan_mode job_kill working_directory structured_output
    subagent subagent_fork ralph spawn_teammate followup_task send_message interrupt_agent
    team_task_create team_task_update terminal_open terminal_close terminal_signal`]: { kind: 'bookkeeping' },
  [`schedule_create schedule_update schedule_delete create_worktree
    cordis_define cordis_run cordis_stop cordis_undefine stagehand_act stagehand_navigate stagehand_tabs`]: {
    kind: 'change',
  },
}

const TOOLS = new Map(
  Object.entries(TABLE).flatMap(([names, tool]) => splitNames(names).map(([name]) => [name!, tool] as const)),
)

export const BUILT_IN_NAMES: string[] = [...TOOLS.keys()]

export const canonicalToolName = (name: string): string => name.toLowerCase().replaceAll('-', '_')

export const builtInTool = (name: string): Tool | undefined => TOOLS.get(name)

/** dsh names a tool for each provider of subagents, and for each thing that a chat channel can read. */
export function toolOf(spelling: string): Tool {
  const name = canonicalToolName(spelling)
  const isAgent = /^subagent_(codex|claude|oar|acp|gemini|opencode)/.test(name)
  return TOOLS.get(name) ?? { kind: isAgent ? 'agent' : name.startsWith('im_read') ? 'read' : guessEffect(spelling) }
}
