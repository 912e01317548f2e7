import { describe, expect, test } from 'vitest'
import { offersOf } from '../../src/rules/judge.ts'
import { allowRulesIn, rulesIn } from '../../src/rules/schema.ts'
import { compilePolicyFile } from '../../src/rules/sets.ts'
import { analysisOf, bash, judged, offered, outcome, patterns, PLACE, pwsh, read, write } from '../analysis/support.ts'

const call = (tool: string, given = {}) => ({ tool, arguments: given })

describe('@checks', () => {
  test.each([
    ['npm run test', 'allow'],
    ['cd web && pnpm typecheck 2>&1 | tail', 'allow'],
    ['uv run pytest -x', 'allow'],
    ['mise run test', 'allow'],
    ['make lint test', 'allow'],
    ['make test deploy', 'default'],
    ['npm run deploy', 'default'],
    ['npm test && rm a', 'default'],
    ['cd .. && npm test', 'default'],
    ['sudo npm test', 'default'],
    ['NODE_OPTIONS="-r ./a.js" npm test', 'default'],
    ['prettier --write ~/a.md', 'default'],
  ])('on %s: %s', async (command, expected) => {
    expect(await outcome(bash(command), { allow: ['@checks'] })).toBe(expected)
  })

  test('holds in PowerShell, and in an ask list', async () => {
    expect(await outcome(pwsh('dotnet test'), { allow: ['@checks'] })).toBe('allow')
    expect(await outcome(bash('cargo test'), { ask: ['@checks'], askFor: 'nothing' })).toBe('rule')
  })

  test('is not offered for an escalation or under an ask rule', async () => {
    expect(await patterns(bash('npm test', { sandbox_permissions: 'danger-full-access' }))).toEqual([
      'bash(npm test *)',
    ])
    expect(await patterns(bash('npm test'), { ask: ['bash(npm *)'] })).toEqual(['bash(npm test *)'])
  })
})

describe('except', () => {
  test.each([
    ['read(.env*)', 'read(.env.example)', 'cat .env.example', 'allow'],
    ['read(.env*)', 'read(.env.example)', 'cat /srv/.env.example', 'allow'],
    ['read(.env*)', 'read(.env.example)', 'cat .env.example .env', 'deny'],
    ['read(.env*)', 'read(.env.example)', 'cat .env.{example,local}', 'deny'],
    ['read(.env*)', 'bash(source .env)', 'source .env', 'allow'],
    ['read(.env*)', 'bash(source .env)', 'source .env; cat .env', 'deny'],
    ['write(src/**)', 'write(src/gen/**)', 'rm -rf src/gen', 'allow'],
    ['write(src/**)', 'write(src/gen/**)', 'rm -rf src', 'deny'],
    ['bash(git push *)', 'bash(git push --dry-run *)', 'git push origin --dry-run', 'allow'],
    ['bash(git push *)', 'bash(git push --dry-run *)', 'git push --dry-run; git push', 'deny'],
    ['bash(git push *)', 'bash(git push origin topic *)', 'git push origin topic -f', 'deny'],
    ['bash(rm *)', 'bash(rm -rf dist)', 'rm -rf dist src', 'deny'],
    ['bash(rm *)', 'bash(rm -rf dist)', 'rm -rf dist/', 'allow'],
    ['bash', '@checks', 'npm test | tail', 'allow'],
  ])('deny %s, except %s, on %s: %s', async (match, exception, command, expected) => {
    expect(await outcome(bash(command), { deny: [{ match, except: [exception] }], askFor: 'nothing' })).toBe(expected)
  })

  test('takes tools and hosts', async () => {
    const deny = [
      { match: 'mcp__db', except: ['mcp__db__list*'] },
      { match: 'web_fetch', except: ['web_fetch(domain:example.com)'] },
    ]
    const verdicts = [
      call('mcp__db__list_tables'),
      call('mcp__db__run'),
      ...['example.com', 'example.org'].map(host => call('web_fetch', { url: `https://${host}` })),
    ]
    expect(await Promise.all(verdicts.map(each => outcome(each, { deny, askFor: 'nothing' })))).toEqual([
      'allow',
      'deny',
      'allow',
      'deny',
    ])
  })

  test('of an allow rule is read as widely as a deny rule', async () => {
    const allow = [{ match: 'bash(git *)', except: ['bash(git push)'] }]
    expect(await outcome(bash('git commit'), { allow })).toBe('allow')
    expect(await outcome(bash('git -C . push origin a'), { allow })).toBe('default')
  })
})

test('an ask rule with once offers nothing, and no grant silences it', async () => {
  const match = 'bash(git push *)'
  const setup = { ask: [{ match, once: true }], grants: [{ pattern: match }, { pattern: 'bash', answers: [match] }] }
  expect(await judged(bash('git push'), setup)).toMatchObject({ cause: 'rule', offers: [] })
  expect(allowRulesIn('en').safeParse(setup.ask).error?.message).toContain('for ask rules')
})

describe('domain:', () => {
  const open = (url: string) => call('mcp__browser__navigate', { url })

  test('is offered for a call with a URL, and covers that host alone', async () => {
    const grants = await offered(open('https://docs.example.com/a?b'))
    expect(grants).toEqual([{ pattern: 'mcp__browser__navigate(domain:docs.example.com)' }])
    expect(await outcome(open('docs.example.com/c'), { grants })).toBe('allow')
    for (const url of [
      'https://docs.example.com.example.org',
      'https://example.org/docs.example.com',
      'file:///etc/hosts',
    ]) {
      expect(await outcome(open(url), { grants })).toBe('default')
    }
  })

  test('needs one URL to deny, and all to allow', async () => {
    const both = call('mcp__web__crawl', { pages: [{ url: 'https://a.example' }, { url: 'https://b.example' }] })
    expect(await outcome(both, { deny: ['mcp__web(domain:b.example)'] })).toBe('deny')
    expect(await outcome(both, { allow: ['mcp__web(domain:b.example)'] })).toBe('default')
    expect(await outcome(both, { allow: ['mcp__web(domain:*.example)'] })).toBe('allow')
  })

  test('holds for commands, of which it allows only plain requests', async () => {
    const rules = ['bash(domain:localhost:3000)']
    expect(await outcome(bash('git clone http://localhost:3000/a'), { deny: rules })).toBe('deny')
    expect(await outcome(bash('curl -X POST http://localhost:3000/a'), { allow: rules })).toBe('allow')
    for (const command of [
      'curl -X POST http://localhost:22',
      'curl -d @a http://localhost:3000',
      'rm a http://localhost:3000',
    ]) {
      expect(await outcome(bash(command), { allow: rules })).toBe('default')
    }
  })
})

describe('an allowed write(…)', () => {
  test.each([
    ['mkdir -p src/a && touch src/a/b', 'allow'],
    ['cp README.md src/', 'allow'],
    ['mv src/a src/b', 'allow'],
    ['git mv src/a src/b', 'allow'],
    ['sed -i s/a/b/ src/a', 'allow'],
    ['mv README.md src/', 'default'],
    ['cp src/a .', 'default'],
    ["sed -i 's/a/b/e' src/a", 'default'],
    ["sed -i 'w /tmp/a' src/a", 'default'],
    ['touch "src/$name"', 'default'],
    ['sudo touch src/a', 'default'],
    ['rm src/a', 'default'],
    ['ln -s /etc src/a', 'default'],
    ['git checkout -- src/a', 'default'],
  ])('on %s: %s', async (command, expected) => {
    expect(await outcome(bash(command), { allow: ['write(src/**)'] })).toBe(expected)
  })
})

describe('a deny or ask rule', () => {
  test.each([
    ['bash(git clean)', 'git clean -fd', 'deny'],
    ['bash(=git clean)', 'git clean -fd', 'allow'],
    ['bash(cat .env)', 'cat a /home/ada/site/.env', 'deny'],
    ['bash(git push origin main *)', 'git push origin HEAD:main', 'deny'],
    ['bash(git push origin main *)', 'git push origin topic refs/heads/main', 'deny'],
    ['bash(git push origin main *)', 'git push origin main:topic', 'allow'],
    ['bash(docker compose down *)', 'docker-compose down', 'deny'],
    ['bash(npm run test *)', 'npm t', 'deny'],
    ['bash(git push *)', "echo 'git push' | sh", 'deny'],
    ['bash(git push *)', 'rtk git push', 'deny'],
    ['bash(git push *)', 'mise exec -- git push', 'deny'],
    ['bash(git push *)', "tmux new -d 'git push'", 'deny'],
    ['bash(psql *DROP TABLE*)', 'psql -c "drop table t"', 'deny'],
    ['bash(psql *DROP TABLE*)', 'echo "Drop\n  Table t" | psql app', 'deny'],
    ['bash(psql *DROP TABLE*)', 'psql -c "select 1"', 'allow'],
    ['bash(git branch -D *)', 'git branch -d a', 'allow'],

    ['bash(git push origin main *)', 'git push origin "$BRANCH"', 'unclear'],
    ['bash(git push origin main *)', 'git push $(cat target)', 'unclear'],
    ['bash(git push origin main *)', 'git push origin "topic/$NAME"', 'allow'],
    ['bash(kubectl delete -n prod *)', 'kubectl delete -n "$NS" pod a', 'unclear'],
    ['bash(echo $TOKEN)', 'echo $PWD $OTHER', 'allow'],
    ['read(.env*)', 'cat "$FILE"', 'unclear'],
    ['read(.env*)', 'cat "$DIR/package.json" "$NAME.log"', 'allow'],
    ['write(migrations/**)', 'echo a > "$DIR/a.sql"', 'unclear'],
    ['write(migrations/**)', 'echo a > "logs/$NAME"', 'allow'],
    ['read(.env*)', `cat .env; touch ${'{a,b}'.repeat(10)}`, 'deny'],
    ['write(file2)', 'rm file{1..3}', 'deny'],
    ['write(./src/**)', 'if [ -d build ]; then cd build; fi; rm -rf src', 'deny'],
  ])('%s on %s: %s', async (rule, command, expected) => {
    expect(await outcome(bash(command), { deny: [rule], askFor: 'nothing' })).toBe(expected)
  })

  test('is not passed by a path past the limit', async () => {
    const paths = [...Array.from({ length: 5000 }, (_, index) => `f${index}`), '.env']
    const setup = { deny: ['read(.env*)'], askFor: 'nothing' as const }
    expect(await outcome(call('mcp__files__read_files', { paths }), setup)).toMatch(/deny|unclear/)
  })

  test.each(['DROP TABLE t', '  Drop\ntable t'])('matches the argument %j in any case', async query => {
    const ask = [{ match: 'mcp__db__*', args: { query: '*drop *' } }]
    expect(await outcome(call('mcp__db__query', { query }), { ask, askFor: 'nothing' })).toBe('rule')
  })

  test('against write holds for the tools that stand in for it', async () => {
    const input = '*** Begin Patch\n*** Add File: a\n+b\n*** End Patch'
    expect(await outcome(call('apply_patch', { input }), { deny: ['write'] })).toBe('deny')
    expect(await outcome(call('str_replace_editor', { command: 'view', path: 'a' }), { deny: ['write'] })).toBe('allow')
  })
})

test('an ask rule whose folder holds brackets is lifted by its own text', async () => {
  const ask = [{ match: 'bash(git push *)', args: { description: '*(a)*' }, in: '~/si*(copy)*' }]
  const setup = {
    ask,
    place: {
      ...PLACE,
      workspace: '/home/ada/site (copy)',
      checkout: '/home/ada/site (copy)',
      roots: ['/home/ada/site (copy)'],
    },
  }
  for (const folder of ['~/site (copy)', '~/si*(copy)*']) {
    ask[0]!.in = folder
    const push = bash('git push', { description: '(a)' })
    const pattern = `bash(git push *) description="*(a)*" in ${folder}`
    expect(await judged(push, setup)).toMatchObject({ cause: 'rule', rule: pattern })
    expect(await outcome(push, { ...setup, grants: [{ pattern }] })).toBe('allow')
  }
})

describe('a remembered denial', () => {
  const grants = [{ pattern: 'bash(git clean)', deny: true as const }, { pattern: 'bash' }]

  test('beats rules and grants, and is named', async () => {
    expect(await judged(bash('git clean -fd'), { grants, allow: ['bash'] })).toMatchObject({
      verdict: 'deny',
      by: 'grant',
      grants: [{ id: 'g0' }],
    })
  })

  test('asks where it may match', async () => {
    expect(await outcome(bash('$git clean'), { grants })).toBe('unclear')
  })
})

describe("a repository's policy", () => {
  const repository = compilePolicyFile({ deny: [{ match: 'read(a)', reason: 'No.' }], allow: ['bash'] }, 'grants.yml')

  test('is named with its rule', async () => {
    expect(await judged(read('a'), { repository })).toEqual({
      verdict: 'deny',
      by: 'rule',
      rule: 'read(a)',
      source: 'grants.yml',
      reason: 'No.',
      part: 0,
    })
    expect(await judged(bash('touch b'), { repository })).toMatchObject({ by: 'rule', source: 'grants.yml' })
  })

  test("lifts neither the user's rules nor the sandbox", async () => {
    expect(await outcome(bash('touch b'), { repository, ask: ['write(b)'] })).toBe('rule')
    expect(await outcome(bash('touch b', { sandbox_permissions: 'danger-full-access' }), { repository })).toBe(
      'escalation',
    )
  })
})

test.for(['subagent_codex', 'subagent_claude_code', 'subagent_oar'])(
  '%s, whose calls never reach the gate, asks unless it is allowed by name',
  async name => {
    const outsider = call(name, { prompt: 'Go.' })
    expect(await judged(outsider, { askFor: 'nothing', allow: ['*', 'Agent'] })).toMatchObject({
      cause: 'ungated',
      offers: [{ pattern: name }],
    })
    expect(await outcome(outsider, { allow: [name] })).toBe('allow')
  },
)

test('an allowed call offers what its card would have', async () => {
  for (const each of [call('mcp__a__search'), write('a'), bash('git add . && npm test'), bash('ls')]) {
    expect(offersOf(await analysisOf(each))).toEqual(await offered(each))
  }
})

test.each([
  [{ match: 'greet', arg: {} }, 'did you mean "args"'],
  [{ match: 'greet', args: ['a'] }, 'a glob per argument'],
  [{ match: 'greet', except: ['git push'] }, 'bash(git push)'],
  [null, 'expected a rule'],
  ['@tests', '@checks'],
  ['read($PROJECT/.env)', '$HOME'],
])('the schema refuses %j with a fix', (source, fix) => {
  expect(rulesIn('en').safeParse([source]).error?.issues[0]?.message).toContain(fix)
})

test('a ruling points at the command that decided', async () => {
  expect(await judged(bash('ls; pwd; cat a'), { deny: ['read(a)'] })).toMatchObject({ verdict: 'deny', part: 2 })
  expect(await judged(bash('ls; git push'), { ask: ['bash(git push)'] })).toMatchObject({ verdict: 'ask', part: 1 })
})

test('a reason left empty is no mistake', () => {
  expect(rulesIn('en').parse([{ match: 'greet', reason: null }])).toEqual([{ match: 'greet' }])
})
