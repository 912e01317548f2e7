// The tools that dsh 0.2 really offers, against the tables that say what each one does.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { builtInTool } from '../../src/analysis/tools.ts'
import { bash, call, createDsh, Editor, Program, runCode, startSession, type Dsh } from '../driver/vitest.ts'

/** All of dsh's optional bundles, but the inspector, which has no tools and opens a debugger's port. */
const BUNDLES = `
  agent-team-profile auto-review badge-skill-bundle cot-translation-bundle plugin-market-bundle ralph-bundle
  session-search session-titles-bundle terminal-bundle tool-worktree voice-input-bundle`
  .trim()
  .split(/\s+/)

// The tools for MCP resources come only with a server.
const server = {
  serverName: 'notes',
  transport: 'stdio',
  command: process.execPath,
  args: [join(import.meta.dirname, 'notes-server.ts')],
}
const patch = [{ insert: [{ id: 'notes', name: '@deepseek-ai/dsh-mcp-client', config: server }] }]

function offeredTools({ model }: Dsh): string[] {
  const names = model.requests.flatMap(({ messages, tools }) => {
    // Under `ptc`, the prompt declares the tools that a program can call, one a line: `  bash: {`.
    const declared = /interface ToolArgsMap \{[^]*?\n\}/.exec(messages.map(each => each.content).join('\n'))?.[0]
    return [...tools.map(tool => tool.name), ...(declared?.match(/(?<=^ {2})\w+(?=:)/gm) ?? [])]
  })
  return [...new Set(names)].filter(name => !name.startsWith('mcp__'))
}

test.for([
  { name: 'no bundles', bundles: [], some: ['run_code', 'plugin_manager', 'read_mcp_resource'] },
  {
    name: 'the optional bundles',
    bundles: BUNDLES,
    some: ['create_worktree', 'ralph', 'terminal_open', 'spawn_teammate'],
  },
])('the tables name every tool of every preset, with $name', async ({ bundles, some }) => {
  const dsh = await createDsh({ bundles, patch })
  const web = await dsh.web()
  for (const preset of ['standard', 'ptc', 'minimal', 'cordis'] as const) {
    await (await web.session({ preset })).run('Hello')
  }

  expect(offeredTools(dsh)).toEqual(expect.arrayContaining(some))
  expect(offeredTools(dsh).filter(name => !builtInTool(name))).toEqual([])
})

test.for(['headless', 'sdk', 'sdk-minimal', 'acp'] as const)(
  'the profile %s is gated, and the tables name its tools',
  async profile => {
    const dsh = await createDsh({ profiles: [profile], config: { deny: ['bash(./wipe.sh *)'] } })
    const [build, wipe] = [new Program(dsh, 'build'), new Program(dsh, 'wipe')]
    const script = [build, wipe].map(({ command }) =>
      profile === 'sdk-minimal' ? call('bash', { command }) : bash(command),
    )
    if (profile === 'headless') await dsh.headless('Work', script)
    else if (profile === 'acp') await (await Editor.open(dsh)).run('Work', script)
    else await dsh.sdk(profile, 'Work', script)

    expect([build.runs.length, wipe.runs.length]).toEqual([1, 0])
    expect(offeredTools(dsh).filter(name => !builtInTool(name))).toEqual([])
  },
)

test('presenting a file, and programs that only compute, are no changes', async () => {
  const { dsh, web, model, session } = await startSession({ config: { askFor: 'changes' } })
  dsh.put({ 'report.md': '# Report\n' })
  const meta = { name: 'count', description: 'Counts steps' }
  await session.run('Show it', [
    call('present', { files: [{ path: 'report.md' }] }),
    call('workflow', { meta, script: 'const process = ["plan", "build"]; return `${process.length} steps`' }),
  ])
  const coder = await web.session({ preset: 'ptc' })
  await coder.run('Join', [runCode(`const path = await import('node:path'); console.log(path.join('a', 'b'))`)])

  expect(model.results()).toEqual(['report.md', '2 steps', 'a/b'].map(text => expect.stringContaining(text)))
  const rows = [...(await dsh.decisions(session.id)), ...(await dsh.decisions(coder.id))]
  expect(rows.map(row => row.counted)).toEqual([false, false, false])
})
