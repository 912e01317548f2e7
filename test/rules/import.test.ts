import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { parse } from 'yaml'

const CLI = fileURLToPath(new URL('../../src/cli.ts', import.meta.url))
const home = realpathSync(mkdtempSync(join(tmpdir(), 'import-')))
afterAll(() => rmSync(home, { recursive: true }))
mkdirSync(join(home, '.claude'))

function run(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(home, name), text)
  const env = { ...process.env, HOME: home, USERPROFILE: home, DSH_HOME: join(home, '.dsh') }
  return spawnSync(process.execPath, [CLI, 'import', ...Object.keys(files)], { cwd: home, env, encoding: 'utf8' })
}

test('import merges settings into a policy, and names what it changed or left out', () => {
  const project = {
    hooks: {},
    permissions: {
      allow: ['// Tests', 'Bash(npm test:*)', 'Bash(done)', 'Bash(echo "a: #b")', 'Edit(/src/**)'],
      deny: ['WebFetch', 'Bash(git:push)', 'Agent(Explore)'],
    },
  }
  const user = { permissions: { deny: ['WebFetch', 'Read(/plans/**)'], ask: ['mcp__db'], denny: ['Read'] } }
  const { stdout, stderr, status } = run({
    'project.json': `\uFEFF${JSON.stringify(project, null, '\t').replaceAll('\n', '\r\n')}`,
    '.claude/settings.json': JSON.stringify(user),
    'empty.json': '{}',
  })
  expect(status).toBe(0)
  expect(parse(stdout)).toEqual({
    deny: ['WebFetch', 'Bash(git push)', 'Read(~/.claude/plans/**)'],
    ask: ['mcp__db'],
    allow: ['Bash(npm test:*)', 'Bash(echo "a: #b")', 'Edit(/src/**)'],
  })
  expect(stderr.trim().split('\n')).toEqual([
    'project.json: changed Bash(git:push) to Bash(git push)',
    expect.stringMatching(/^project.json: left out of deny: .*Agent\(Explore\)/),
    expect.stringMatching(/^project.json: left out of allow: .*Bash\(done\)/),
    '.claude/settings.json: left out the list "denny", which is not deny, ask or allow',
    '.claude/settings.json: changed Read(/plans/**) to Read(~/.claude/plans/**)',
    'empty.json: it has no permission rules',
  ])
})

test('import names the line of a mistake, and prints no policy', () => {
  const { stdout, stderr, status } = run({ 'bad.json': '{\n"permissions": {\n// Secrets\n"deny": ["Read"]\n}}' })
  expect([status, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(/bad.json: line 3: not valid JSON/)
})
