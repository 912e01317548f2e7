import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { journalFile } from '../../src/store/journal.ts'
import { bash, harness, tool, write, writes } from '../integration/harness.ts'
import { stored } from './support.ts'

const said = async (chat, line) => (await chat.command(line)).text

test('status names the version, the profile and the budget, then each grant with its age and uses', async () => {
  const { chat, host } = await harness({ askFor: 'changes' })
  host.ctx.baseUrl = `${pathToFileURL(join(host.home, 'profiles/web'))}/`
  await chat.command('/grants allow bash(npm test *)')
  await chat.command('/grants allow write(./**) --workspace')
  await chat.say('go', bash('npm test'), bash('npm test -- -u'), write('a.txt'))
  const [first, second] = chat.entries('grant')

  expect((await said(chat, '/grants')).replace(/\d+s ago/g, '0s ago').split('\n')).toEqual([
    `dsh-grant-ledger ${manifest.version} · profile web · budget 1/15 · 2 grants`,
    'askFor: changes · rules: 0 deny, 0 ask, 0 allow',
    `${first.id}  session    0s ago  used 2× in this session  bash(npm test *)`,
    `${second.id}  workspace  0s ago  used 1× in this session  write(./**)`,
  ])
})

test.for([
  [{}, { sandbox: 'danger-full-access', policy: 'never' }, /Full access waives the default askFor/],
  [{ askFor: 'mcp' }, { sandbox: 'danger-full-access', policy: 'never' }, /no grants\naskFor: mcp.*$/],
  [{}, { policy: 'never' }, /Nobody can be asked.*\n.*only counts/],
  [{ hardLimit: 5 }, { cards: false }, /is denied\.$/],
])('status says what the mode waives: %j in %j', async ([config, options, note]) => {
  const { chat } = await harness(config, options)
  expect(await said(chat, '/grants')).toMatch(note)
})

test.for([
  ['Allow 2 more', 'next card comes at change 4'],
  ['Allow the rest of this turn', 'lifted'],
  ['Stop', 'stopped'],
])('status shows the answer "%s"', async ([answer, note]) => {
  const { chat, user } = await harness({ hardLimit: 2 })
  user.will(answer)
  await chat.say('go', ...writes(2))
  expect(await said(chat, '/grants')).toContain(note)
})

test('status reports the grants that unreadable entries suspended, in the log and in the journal', async () => {
  const { chat, host } = await harness()
  await chat.command('/grants allow bash')
  await chat.command('/grants allow --workspace write')
  const file = journalFile(host.home, host.workspace)
  appendFileSync(file, 'garbage\n')
  chat.forge('{"v":9}')

  const status = await said(chat, '/grants')
  expect(status).toMatch(/no grants\n.*\n.*suspended 1 session grant.*format 9/)
  expect(status).toContain(`suspended 1 workspace grant; grant again what you need (${file}:3`)
})

test('a rejected config heads the status', async () => {
  const { chat, host } = await harness()
  await host.reconfigure({ denny: [] })
  expect(await said(chat, '/grants')).toMatch(
    /^A saved config is not in force.*\n.*unknown key "denny".*\ndsh-grant-ledger/,
  )
})

test('allow and revoke are on disk before they answer', async () => {
  const { chat, host, user } = await harness({ askFor: 'changes' })
  await chat.say('hello')
  await chat.command('/grants allow "bash(make *)"')
  await host.crash()
  const resumed = await host.resume(chat.id)
  expect(await resumed.say('go', bash('make'))).toEqual(['ran'])

  const [{ id }] = resumed.entries('grant')
  expect(await said(resumed, `/grants revoke ${id}`)).toBe(`Revoked ${id} bash(make *).`)
  await host.crash()
  user.will('Deny')
  expect(await (await host.resume(chat.id)).say('go', bash('make'))).toEqual([expect.stringContaining('Denied')])
})

test('revoke all takes both scopes, and the same rule is granted only once', async () => {
  const { chat } = await harness()
  for (const rule of ['bash', 'bash', 'bash --workspace']) await chat.command(`/grants allow ${rule}`)
  await chat.command('/grants revoke ALL')
  expect(chat.entries().map(({ kind, scope }) => `${kind} ${scope}`)).toEqual([
    'grant session',
    'grant workspace',
    'revoke session',
    'revoke workspace',
  ])
  expect(await said(chat, '/grants')).toContain('no grants')
})

test.for([
  ['alow bash', 'Usage'],
  ['allow', 'Usage'],
  ['allow --workspace', 'Usage'],
  ['allow --workspce bash', 'Usage'],
  ['allow bash(ls) --workspce', 'Usage'],
  ['allow npm test', 'bash(npm test)'],
  ['revoke', 'Usage'],
  ['revoke al', '/grants revoke <id|all>'],
  ['log ten', 'Usage'],
  ['log 0', 'Usage'],
  ['check', 'Usage'],
  ['allow mcp__dosc__search', 'Did you mean mcp__docs__search?'],
  ['deny bsh', 'Did you mean bash?'],
  ['allow help', 'no tool named help'],
  ['allow bash --for', '30m'],
  ['allow bash --for 30', '30m'],
  ['allow bash --for soon', '30m'],
  ['revoke bash(nope *)', 'pattern bash(nope *),'],
  ['trust', 'no .dsh/grants.yml'],
])('"/grants %s" is an error, and changes nothing', async ([input, hint]) => {
  const { chat } = await harness()
  await chat.command('/grants allow write')
  expect(await chat.command(`/grants ${input}`)).toEqual({ kind: 'error', text: expect.stringContaining(hint) })
  expect(chat.entries()).toHaveLength(1)
})

test('a rule that names no tool is pointed out', async () => {
  const { chat } = await harness({ deny: ['rm', 'greet', 'mcp__later__put', 'job_kill'] })
  expect((await said(chat, '/grants')).match(/no tool named \w+/g)).toEqual(['no tool named rm'])
  expect(await said(chat, '/grants allow npm')).toContain('write bash(npm *)')
})

test('an operand may be quoted, and a grant revoked by its pattern', async () => {
  const { chat } = await harness({ deny: ['bash(git push *)'] })
  expect(await said(chat, '/grants check "git push"')).toContain('deny')
  await chat.command('/grants allow bash(make *)')
  expect(await said(chat, '/grants revoke "bash(make *)"')).toContain('Revoked')
})

test('a secret that is typed into it reaches no log', async () => {
  const { chat } = await harness({ askFor: 'changes' })
  await chat.say('hello')
  const command = 'API_TOKEN=dummy123 ./deploy.sh'
  expect(await chat.command(`/grants allow bash(${command})`)).toMatchObject({ kind: 'error' })
  for (const input of [`check ${command}`, `alow ${command}`, `revoke ${command}`])
    await chat.command(`/grants ${input}`)
  expect(chat.entries()).toEqual([])
  expect(readFileSync(await stored(chat), 'utf8')).not.toContain('dummy123')
})

test.for([
  ['bash(terraform apply *)', 'bash(terraform apply *)', bash('terraform apply')],
  [{ match: 'bash(make *)', in: '/*' }, 'bash(make *) in /*', bash('make')],
  [{ match: 'greet', args: { name: 'a*' } }, 'greet name="a*"', tool('greet', { name: 'ann' })],
  [{ match: 'write(deploy/**)', in: '/' }, 'write(deploy/**) in /', write('deploy/site.yml')],
])("an ask rule's own text satisfies it: %j", async ([rule, text, call]) => {
  const { chat, user } = await harness({ ask: [rule], askFor: 'changes' })
  user.onCard = card => card.answer('Deny')
  expect(await said(chat, `/grants allow ${text}`)).toMatch(/^Allowed .*\.$/)
  await chat.say('go', call, tool('greet', { name: 'bob' }))
  expect(chat.verdicts()).toEqual(['allow grant', 'deny user'])
})

test.for([
  ['bash(git push origin *)', ['deny rule bash(git push *)']],
  ['bash(git *)', ['deny rule bash(git push *)', 'ask rule bash(git tag *)']],
  ['write(./**)', ['deny rule write(.env*)', 'ask rule write(deploy/**)']],
  ['mcp__docs__*', ['ask rule mcp__docs__publish']],
  ['bash(git tag *)', []],
  ['bash(npm test *)', []],
])('allow %s says which rules still win', async ([rule, winners]) => {
  const { chat } = await harness({
    deny: ['bash(git push *)', 'write(.env*)'],
    ask: ['bash(git tag *)', 'write(deploy/**)', 'mcp__docs__publish'],
  })
  const [, ...warnings] = (await said(chat, `/grants allow ${rule}`)).split('\n')
  expect(warnings.map(line => /^The (.*?) still/.exec(line)[1])).toEqual(winners)
})

test('log shows the latest rows, and keeps up with the session', async () => {
  const { chat } = await harness({ deny: ['bash(git push *)'] })
  expect(await said(chat, '/grants log')).toBe('Nothing is logged yet.')
  await chat.say('go', bash('ls'), write('a.txt'), bash('git push'))
  const lines = (await said(chat, '/grants log 2')).split('\n')
  expect(lines).toEqual([
    expect.stringContaining('2 of 3 rows'),
    expect.stringMatching(/^TIME/),
    expect.stringMatching(/allow\* +default +write a\.txt$/),
    expect.stringMatching(/deny +rule +bash git push +bash\(git push \*\)$/),
  ])
})

test("check decides on the session's own grants and budget, and logs no entry", async () => {
  const { chat } = await harness({ askFor: 'changes', hardLimit: 2, deny: [{ match: 'bash(rm *)', reason: 'No.' }] })
  expect(await said(chat, '/grants check ls -la')).toBe('read, allow: it only reads')
  expect(await said(chat, '/grants check rm a')).toBe('change, deny: it matches the deny rule bash(rm *)\nReason: No.')
  expect(await said(chat, '/grants check npm ci')).toBe(
    'change, ask: no rule or grant covers it\nA grant would remember: bash(npm ci *)',
  )
  expect(chat.entries()).toEqual([])
  await chat.command('/grants allow bash(npm ci *)')
  expect(await said(chat, '/grants check npm ci')).toMatch(/^change, allow: it is covered by grant \w+ bash\(npm ci/)
  await chat.say('go', bash('npm ci'))
  expect(await said(chat, '/grants check npm ci')).toMatch(/^change, ask: this turn's budget is spent/)
})

test('it speaks Chinese', async () => {
  const { chat } = await harness({ locale: 'zh' })
  expect(await said(chat, '/grants allow bash(make *)')).toContain('已在此会话内允许 bash(make *)')
  expect(await said(chat, '/grants')).toMatch(/预算 0\/15 · 1 条授权\naskFor.*\n\w+ +会话 +\d+秒前 +本会话用过 0 次/)
  expect(await said(chat, '/grants log')).toMatch(/授权 +用户 +bash\(make/)
  expect(await said(chat, '/grants check ls')).toBe('读取，允许：它只读取')
  expect(await said(chat, '/grants nope')).toContain('用法')
})

test.for(['bash(make *) --for 30m', '--for=30m bash(make *)', '--workspace bash(make *) --for 30 min'])(
  'allow %s expires',
  async operand => {
    const { chat } = await harness()
    expect(await said(chat, `/grants allow ${operand}`)).toContain('for 30m')
    const [{ pattern, time, expires }] = chat.entries('grant')
    expect([pattern, expires - time]).toEqual(['bash(make *)', 1_800_000])
    expect(await said(chat, '/grants')).toContain('(ends in 30m)')
  },
)

test('a denial is remembered, listed and revoked like a grant', async () => {
  const { chat, host } = await harness({ allow: ['bash'] })
  await chat.command('/grants deny bash(git push *) --workspace')
  const other = await host.open()
  expect(await other.say('go', bash('git push'))).toEqual([
    expect.stringContaining('the user has denied bash(git push *)'),
  ])
  expect(await said(other, '/grants')).toMatch(/workspace .* denies +bash\(git push \*\)/)
  expect(await said(other, '/grants revoke bash(git push *)')).toContain('the denial of')
  expect(await chat.say('go', bash('git push'))).toEqual(['ran'])
})

test("a grant that a card made isn't made again", async () => {
  const { chat, user } = await harness()
  user.will('Allow in this workspace')
  await chat.say('go', tool('mcp__docs__publish'))
  expect(await said(chat, '/grants allow mcp__docs__publish')).toContain('already allows')
})

test.for([
  ['read key', 'read, deny'],
  ['write(key)', 'change, allow'],
  ['grep a key', 'read, deny'],
  ['mcp__docs__search {"query": "a"}', 'read, ask'],
  ['greet {"name": "a"}', 'change, allow'],
])('check %s judges that tool', async ([call, verdict]) => {
  const { chat } = await harness({ deny: ['read(key)'] })
  expect(await said(chat, `/grants check ${call}`)).toContain(verdict)
})
