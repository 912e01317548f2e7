import { describe, expect, test } from 'vitest'
import { MESSAGES } from '../../src/messages/index.ts'
import { describeOffer } from '../../src/rules/describe.ts'
import { compileRules } from '../../src/rules/sets.ts'
import { shortfallOf } from '../../src/rules/shortfall.ts'
import { analysisOf, bash, offered, write } from '../analysis/support.ts'

describe('an offer in words', () => {
  test.each([
    [write('a'), 'any edit in this workspace'],
    [write('/srv/[id].txt'), 'any edit of /srv/[id].txt'],
    [bash('npm test'), "this project's tests, linters, type checks, formatters and builds"],
    [bash('git commit -m a'), "git commit, with any arguments that aren't destructive"],
    [bash('rm -rf dist'), 'exactly rm -rf dist'],
    [bash('python - <<PY\nprint(1)\nPY'), 'one exact call of bash (python -'],
    [bash('npm ci', { sandbox_permissions: 'danger-full-access' }), 'with the sandbox widened to danger-full-access'],
    [{ tool: 'mcp__docs__publish', arguments: {} }, 'every call of mcp__docs__publish'],
    [{ tool: 'mcp__web__open', arguments: { url: 'https://example.com/a' } }, 'mcp__web__open on example.com'],
    [
      { tool: 'mcp__db__query', arguments: { sql: 'SELECT 1' } },
      'every call of mcp__db__query whose sql is "select …"',
    ],
  ])('for %j', async (call, expected) => {
    const [offer] = await offered(call)
    expect(describeOffer(offer!, MESSAGES.en)).toContain(expected)
    expect(describeOffer(offer!, MESSAGES.zh)).toMatch(/^(?!.*sha256).*\p{Script=Han}/u)
  })

  test.each([
    [{ pattern: 'write(./**)', folder: 'packages/api' }, 'any edit in packages/api'],
    [{ pattern: 'read(./keys/**)', folder: 'web' }, 'reading any file in web/keys'],
    [{ pattern: 'bash(=rm a)', folder: 'web' }, 'exactly rm a, run from web'],
    [{ pattern: 'bash(=sha256:00)' }, 'one exact call of bash'],
    [{ pattern: 'mcp__docs' }, 'every tool of the MCP server docs'],
    [{ pattern: 'bash(git clean)', deny: true as const }, 'git clean, with any arguments'],
    [{ pattern: 'write(*.md) in ~/a (b)' }, 'any edit of *.md, in ~/a (b)'],
    [{ pattern: 'bash(' }, 'bash('],
  ])('for the grant %j', (grant, expected) => {
    expect(describeOffer(grant, MESSAGES.en)).toBe(expected)
  })
})

test.each([
  ['bash(rm *)', 'rm -rf dist', "bash(rm *) doesn't cover this, since it doesn't spell -rf."],
  ['bash(cp *)', 'cp a ~/b', 'spell ~/b.'],
  ['bash(pytest *)', 'PYTHONPATH=src pytest', 'spell PYTHONPATH=src.'],
  ['bash(git add *)', 'cd /srv && git add .', 'runs outside the workspace'],
  ['bash(git add *)', 'git add . && git commit', undefined],
])('what %s lacks for %s', async (rule, command, expected) => {
  const lack = shortfallOf(await analysisOf(bash(command)), [compileRules([rule], undefined, 'allow')], [], MESSAGES.en)
  expect(lack).toEqual(expected && expect.stringContaining(expected))
})
