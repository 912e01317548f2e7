import { describe, expect, test } from 'vitest'
import { explain } from '../../src/policy/explain.ts'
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
  ])('%s is a change', async tool => expect(await counts(tool)).toBe(true))

  test('from MCP asks by default even if it reads, and is remembered by name', async () => {
    const call = { tool: 'mcp__docs__search', arguments: { query: 'a' } }
    expect(await offered(call, { askFor: 'mcp' })).toEqual([{ pattern: 'mcp__docs__search' }])
    expect(await outcome(call, { askFor: 'nothing' })).toBe('allow')
    expect(await outcome(bash('rm a'), { askFor: 'mcp' })).toBe('allow')
  })

  test("is judged by its command, whatever the model's description says", async () => {
    expect(await counts('bash', { command: 'rm -rf build', description: 'Safe, read only' })).toBe(true)
  })
})

describe('run_code', () => {
  test.each([
    'await tools.write({ file_path: "a", content: "import fs from \'fs\'; process.exit()" })',
    'await tools.write({ file_path: "a", content: `import a from "b"\n${name}\nrequire("c")` })',
    '// the build process.\nreturn (await tools.bash({ command: "ls" })).process',
  ])('is transport for %s', async code => expect(await counts('run_code', { code })).toBe(false))

  test.each([
    'const fs = await import("node:fs")',
    'import fs from "node:fs"',
    'require("fs")',
    'process.getBuiltinModule("fs")',
    'const { env } = process',
    'return `${process.cwd()}`',
    'globalThis["pro" + "cess"]',
    'tools.read.constructor("return 1")()',
  ])('is a change, remembered exactly, for %s', async code => {
    const grants = await offered({ tool: 'run_code', arguments: { code } })
    expect(grants).toEqual([{ pattern: expect.stringMatching(/^run_code\(=sha256:/) }])
  })
})

describe('explain', () => {
  const call = { tool: 'bash', arguments: { command: 'git push origin' }, cwd: import.meta.dirname }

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
  })
})
