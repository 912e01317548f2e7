import { describe, expect, test } from 'vitest'
import { explain } from '../../src/explain.ts'
import { analysisOf, bash, offered, outcome } from './support.ts'

const counts = async (tool: string, given: unknown = {}): Promise<boolean> =>
  (await analysisOf({ tool, arguments: given })).counts

describe('a tool', () => {
  test.each([
    'read',
    'glob',
    'web_fetch',
    'session_search',
    'todo_write',
    'update_goal',
    'report',
    'exit_plan_mode',
    'job_kill',
    'subagent',
    'list_issues',
    'mcp__docs__search',
    'mcp__ci__get_workflow_run',
    'mcp__a__getPage',
    'slack_list_channels',
    'mcp__git__git_status',
    'mcp__github__pull_request_read',
    'get_sync_status',
    'present',
    'plugin_market',
    'read_mcp_resource',
    'schedule_view',
    'im_read_thread',
    'im_history',
    'stagehand_extract',
    'load_workspace_dependencies',
    'mcp__a__browse_files',
    'mcp__a__search_index',
    'mcp__a__get_comment',
    'list_merge_requests',
  ])('%s uses no budget', async tool => expect(await counts(tool)).toBe(false))

  test.each([
    'write',
    'bash',
    'terminal_send',
    'schedule_create',
    'cordis_run',
    'greet',
    'mcp__search__delete',
    'get_or_create_user',
    'search_and_replace',
    'mark_read',
    'mcp__db__query',
    'clear_list',
    'run_search',
    'list_push',
    'list_pop',
    'status_change',
    'mcp__a__browse_click',
    'mcp__a__browse_type',
    'mcp__a__search_index_rebuild',
    'mcp__a__search_index_sync',
    'mcp__a__view_refresh',
    'create_worktree',
    'stagehand_act',
  ])('%s is a change', async tool => expect(await counts(tool)).toBe(true))

  test('from MCP asks by default even if it reads, and is remembered by name', async () => {
    const call = { tool: 'mcp__docs__search', arguments: { query: 'a' } }
    expect(await offered(call, { askFor: 'mcp' })).toEqual([{ pattern: 'mcp__docs__search' }])
    expect(await outcome(call, { askFor: 'nothing' })).toBe('allow')
    expect(await outcome(bash('rm a'), { askFor: 'mcp' })).toBe('allow')
  })

  test.each([
    ['mcp__a__read_file', { relative_path: '.env' }],
    ['mcp__a__get_file_text', { pathInProject: '.env' }],
    ['mcp__editor__open_file', { path: '.env' }],
    ['mcp__a__create_text_file', { filePath: 'dist/a' }],
    ['grep', { pattern: 'a', include: '{.env,.env.local}' }],
  ])('%s meets the path rules for %j', async (tool, given) => {
    expect(await outcome({ tool, arguments: given }, { deny: ['read(.env*)', 'write(dist/**)'] })).toBe('deny')
  })

  test('with a list is denied for one item, and allowed only for all', async () => {
    const rules = [{ match: 'greet', args: { to: '*@a.test' } }]
    const greet = (...to: string[]) => ({ tool: 'greet', arguments: { to } })
    expect(await outcome(greet('x@b.test', 'y@a.test'), { deny: rules })).toBe('deny')
    expect(await outcome(greet('x@b.test', 'y@a.test'), { allow: rules })).toBe('default')
    expect(await outcome(greet('x@a.test', 'y@a.test'), { allow: rules })).toBe('allow')
  })

  test("is judged by its command, whatever the model's description says", async () => {
    expect(await counts('bash', { command: 'rm -rf build', description: 'Safe, read only' })).toBe(true)
  })
})

describe('a fact about a tool', () => {
  test.each([
    ['todo_write', {}, { bookkeeping: true }],
    ['web_search', {}, { bookkeeping: false }],
    ['subagent', {}, { ungated: false }],
    ['subagent_claude_code', {}, { ungated: true }],
    ['read_mcp_resource', { server: 'My-Docs' }, { mcpServer: 'my_docs', effect: 'read' }],
    ['mcp__docs__search', {}, { mcpServer: 'docs' }],
    ['plugin_manager', { action: 'list_plugins' }, { escalation: 'danger-full-access', effect: 'read' }],
    [
      'run_code',
      { code: '1', sandbox_permissions: 'workspace-write' },
      { escalation: 'workspace-write', effect: 'change' },
    ],
  ])('%s %j: %j', async (tool, given, facts) =>
    expect(await analysisOf({ tool, arguments: given })).toMatchObject(facts),
  )
})

describe('the files of a patch or an MCP call', () => {
  const patch = (...lines: string[]) => ({
    tool: 'apply_patch',
    arguments: { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\r\n') },
  })
  const mcp = (name: string, given: object) => ({ tool: `mcp__files__${name}`, arguments: given })
  const DIFF = '--- a/migrations/1.sql\n+++ b/migrations/1.sql\n@@ -1 +1 @@\n-a\n+b'

  test.each([
    [patch('  *** Delete File: a '), ['remove a']],
    [patch('*** Add File: a', '+++ b/deploy/x', '\t*** Delete File: b'), ['replace a', 'remove b']],
    [patch('*** Update File: a', '@@', ' *** Delete File: b', '+c'), ['write a']],
    [patch('*** Update File: a', '*** Move to: b', '@@', '+c'), ['remove a', 'replace b']],
    [bash(`git apply <<'EOF'\n${DIFF}\nEOF`), ['write migrations/1.sql']],
    [bash(`cat <<'EOF' | patch -p2\n${DIFF}\nEOF`), ['write 1.sql']],
    [bash(`git apply --check <<'EOF'\n${DIFF}\nEOF`), []],
    [mcp('write_file', { path: 'a' }), ['replace a']],
    [mcp('move_file', { source: 'a', destination: 'b' }), ['remove a', 'replace b']],
    [mcp('delete_file', { path: 'a' }), ['remove a']],
    [mcp('delete_lines', { path: 'a' }), ['write a']],
    [mcp('delete_file', { repo: 'site', path: 'a' }), ['write a']],
    [mcp('edit_files', { edits: [{ path: 'a' }] }), ['write a']],
  ])('%j', async (call, expected) => {
    const { files } = await analysisOf(call)
    expect(files.map(({ access, replaces, word }) => `${replaces ? 'replace' : access} ${word.value}`)).toEqual(
      expected,
    )
  })
})

describe('run_code', () => {
  test.each([
    'await tools.write({ file_path: "a", content: "import fs from \'fs\'; process.exit()" })',
    'await tools.write({ file_path: "a", content: `import a from "b"\n${name}\nrequire("c")` })',
    'const { join } = await import("node:path")',
    "import { join } from 'path'\nreturn join('a', 'b')",
    'for (const process of args.items) await agent(process.name)',
    'return items.map((process, at) => process + at)',
    '// the build process.\nreturn (await tools.bash({ command: "ls" })).process',
  ])('is transport for %s', async code => expect(await counts('run_code', { code })).toBe(false))

  test.each([
    'const fs = await import("node:fs")',
    'import fs from "node:fs"',
    'require("fs")',
    'await import("node:path"); await import("node:fs")',
    'await import("path" + "/../fs")',
    '{ const process = 1 } process.getBuiltinModule("fs")',
    'process.getBuiltinModule("fs")',
    'const { env } = process',
    'return `${process.cwd()}`',
    'globalThis["pro" + "cess"]',
    'tools.read.constructor("return 1")()',
  ])('is a change, remembered exactly, for %s', async code => {
    const grants = await offered({ tool: 'run_code', arguments: { code } })
    expect(grants).toMatchObject([{ pattern: expect.stringMatching(/^run_code\(=sha256:/) }])
  })
})

describe('explain', () => {
  const call = { tool: 'bash', arguments: { command: 'git push origin topic' }, cwd: import.meta.dirname }

  test('gives what a card would offer even when no card is due', async () => {
    expect(await explain(call)).toEqual({ effect: 'change', verdict: 'allow', remember: ['bash(git push *)'] })
  })

  test('names the rule that decided', async () => {
    const rule = 'bash(git push *)'
    expect(await explain(call, { deny: [rule] })).toEqual({ effect: 'change', verdict: 'deny', rule, remember: [] })
    expect(await explain(call, { askFor: 'changes', allow: [rule] })).toMatchObject({ verdict: 'allow', rule })
  })

  test('rejects a malformed config', async () => {
    await expect(explain(call, { deny: ['bash('] })).rejects.toThrow('"bash("')
    await expect(explain(call, { denny: [] })).rejects.toThrow('did you mean "deny"?')
  })
})
