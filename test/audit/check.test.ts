import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { harness } from '../integration/harness.ts'
import { cli, saved } from './support.ts'

const CONFIG = 'askFor: changes\ndeny:\n  - bash(git push *)\n  - read(.env*)\nallow: [bash(npm ci *)]\n'
const PATCH = `
- id: tools
  config: { mode: !!js process.env.DSH_TOOLS_MODE }
- id: grant-ledger
  config:
    deny: [bash(git push *)]
`

const checked = async (host, ...args) => JSON.parse((await cli(host, 'check', '--json', ...args)).stdout)

test.for([
  [['ls -la'], { effect: 'read', verdict: 'allow', why: 'read', remember: [] }],
  [['git', 'push'], { effect: 'change', verdict: 'deny', why: 'denyRule', rule: 'bash(git push *)', remember: [] }],
  [['npm test'], { effect: 'change', verdict: 'ask', why: 'uncovered', remember: ['@checks'] }],
  [
    ['npm ci'],
    { effect: 'change', verdict: 'allow', why: 'allowRule', rule: 'bash(npm ci *)', remember: ['bash(npm ci *)'] },
  ],
  [['--tool', 'read', '.env'], { effect: 'read', verdict: 'deny', why: 'denyRule', rule: 'read(.env*)', remember: [] }],
  [['--tool', 'mcp__a__put', '{}'], { effect: 'change', verdict: 'ask', why: 'uncovered', remember: ['mcp__a__put'] }],
])('check %j', async ([args, expected]) => {
  const { host } = await harness()
  expect(await checked(host, ...args, '--config', saved(host, 'config.yml', CONFIG))).toMatchObject(expected)
})

test("a patch's row for the plugin counts, and one with no such row means the defaults", async () => {
  const { host } = await harness()
  const patch = saved(host, 'patch.yml', `# Mine${PATCH}`.replaceAll('\n', '\r'))
  expect((await cli(host, 'check', 'git push', '--config', patch)).stdout).toBe(
    `change, deny: it matches the deny rule bash(git push *)\nConfig: ${patch}\n`,
  )
  const { stdout } = await cli(host, 'check', 'git push', '--config', saved(host, 'other.yml', '- id: ui-theme\n'))
  expect(stdout).toMatch(/^change, allow[^]*the defaults, since .* gives the row grant-ledger no config/)
})

test("with no file it uses the profile's config, which the home's outranks, and the workspace's grants", async () => {
  const { host, chat } = await harness()
  mkdirSync(join(host.home, 'profiles/web'), { recursive: true })
  saved(host, 'home/profiles/web/cordis.patch.yml', PATCH)
  expect(await checked(host, 'git push')).toMatchObject({ verdict: 'deny' })
  mkdirSync(join(host.home, 'profiles/headless'))
  expect(await checked(host, 'git push', '--profile', 'headless')).toMatchObject({ verdict: 'allow' })
  saved(host, 'home/cordis.patch.yml', '[{ id: grant-ledger, config: { askFor: changes } }]')
  expect(await checked(host, 'git push')).toMatchObject({ verdict: 'ask' })
  await chat.command('/grants allow bash(git push *) --workspace')
  expect(await checked(host, 'git push')).toMatchObject({ verdict: 'allow', why: 'grant' })
})

test.for([
  ['denny: []', 'did you mean "deny"?'],
  ['deny: [bash(git push *]', 'closing bracket'],
  ['deny:\n  - a\n - b', 'line 3'],
  ['deny: []\ndeny: []', 'unique'],
  ['- bash(git push *)', 'expected a list of rows'],
  ['hardLimit: !!js 3 + 4', 'only dsh can evaluate'],
])('the config %j gets one line that names the file and the cause', async ([content, cause]) => {
  const { host } = await harness()
  const { code, stdout, stderr } = await cli(host, 'check', 'ls', '--config', saved(host, 'bad.yml', content))
  expect({ code, stdout, stderr }).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^error: .*bad\.yml: .*\n$/),
  })
  expect(stderr).toContain(cause)
})

test.for([
  [[], 'give a command'],
  [['rm', '-rf', 'src'], 'put the command in quotes'],
  [['ls', '--session', 'abc'], 'not both'],
  [['ls', '--config', 'missing.yml'], "missing.yml: the file can't be read"],
  [['--tool', 'greet', 'name=x'], 'must be JSON'],
])('check %j is an error', async ([args, cause]) => {
  const { host } = await harness()
  expect(await cli(host, 'check', ...args)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(cause) })
})

test.for([
  ['- id: grant-ledger\n  config:\n  deny: [bash]\n', 'indent it under config:'],
  ['- id: dsh-grant-ledger\n  config: { deny: [bash] }\n', 'id must be grant-ledger'],
])('a row that dsh would ignore is an error: %j', async ([patch, message]) => {
  const { host } = await harness()
  const result = await cli(host, 'check', 'ls', '--config', saved(host, 'patch.yml', patch))
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) })
})

test("a profile that isn't there, or a subagent's session, is an error", async () => {
  const { host, chat } = await harness()
  const child = await chat.subagent()
  await child.say('task')
  expect((await cli(host, 'check', 'ls', '--profile', 'wbe')).stderr).toContain('has no profile "wbe"')
  expect((await cli(host, 'check', '--session', child.id)).stderr).toContain(`replay its parent, ${chat.id}`)
})

test('it says when the plugin is not installed in the profile, and names the risk', async () => {
  const { host } = await harness()
  mkdirSync(join(host.home, 'profiles/headless'), { recursive: true })
  const check = bundles => {
    saved(host, 'home/profiles/headless/package.json', JSON.stringify({ dsh: { profile: { bundles } } }))
    return cli(host, 'check', 'npm publish', '--profile', 'headless', '--json')
  }
  expect((await check(['@deepseek-ai/dsh-headless'])).stderr).toContain('not installed in the profile headless')
  expect(await check(['dsh-grant-ledger'])).toEqual({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining('"risk":"remote"'),
  })
})
