import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { parseConfig, settingsOf } from '../../src/config.ts'

const load = yaml => settingsOf(parseConfig(parse(yaml)))

test.for(['', '{}', 'deny:\nhardLimit:'])('%j gives the defaults', yaml => {
  expect(load(yaml)).toMatchObject({
    freeLimit: 10,
    hardLimit: 15,
    hardLimitIsSet: false,
    confirmWord: 'confirm',
    locale: 'en',
  })
})

test('a low hardLimit lowers the default freeLimit with it', () => {
  expect(load('hardLimit: 4')).toMatchObject({ freeLimit: 3, hardLimit: 4, hardLimitIsSet: true })
})

test.for([
  ['hardLimit: "20"', { hardLimit: 20, hardLimitIsSet: true }],
  ['hardLimit: ２０', { hardLimit: 20 }],
  ['askTimeout: " 1.5 "', { askTimeout: 1.5 }],
  ['askFor: Changes', { askFor: 'changes' }],
  ['risks: { work: DENY }', { risks: { work: 'deny', remote: 'ask' } }],
  ['resetOnConfirm: yes', { resetOnConfirm: true }],
  ['resetOnUserMessage: "False"', { resetOnUserMessage: false }],
])('%j is read as meant', ([yaml, settings]) => {
  expect(load(yaml)).toMatchObject(settings)
})

test.for([
  ['hardLimit: 0', '配置有误：hardLimit：应为不小于 1 的整数，实际是 0'],
  ['deny: [bash(git push]', /^配置有误：deny\.0：[^a-z]*bash\(git push.*括号/],
  ['denny: []', '配置有误：没有“denny”这个键，是不是想写“deny”？'],
  ['risks: { work: no }', '配置有误：risks.work：应为 ask、deny、allow 之一，实际是 "no"'],
])('under locale: zh, %j is refused in Chinese', ([yaml, message]) => {
  expect(() => load(`locale: zh\n${yaml}`)).toThrow(message)
})

test.for([
  ['hardlimit: 3', 'unknown key "hardlimit"; did you mean "hardLimit"?'],
  ['permissions: {}', 'unknown key "permissions"; the keys are deny, ask, allow'],
  ['askFor: all', 'askFor: expected one of nothing, mcp, changes, got "all"'],
  ['hardLimit: 0', 'hardLimit: expected a whole number from 1 up, got 0'],
  ['hardLimit: 20 calls', 'hardLimit: expected a whole number from 1 up, got "20 calls"'],
  ['freeLimit: 20', 'hardLimit (15) must be greater than freeLimit (20)'],
  ['resetOnConfirm: maybe', 'resetOnConfirm: expected true or false, got "maybe"'],
  ['confirmWord: " "', 'confirmWord: expected some text'],
  ['askTimeout: 30s', 'askTimeout: expected seconds'],
  ['deny: bash(rm *)', 'deny: expected a list of rules'],
  ['deny: [read(.env), "bash(git push", write]', /deny\.1: .*bash\(git push/],
  ['deny:\n  - bash(echo a: b)', 'put the rule in quotes'],
  ['deny: [{ match: greet, arg: {} }]', 'deny.0: unknown key "arg"; did you mean "args"?'],
  ['deny: [{ reason: No. }]', 'deny.0.match: expected a rule'],
  ['deny:\n  -', 'deny.0: expected a rule'],
  ['deny: [bash(git push *) read(.env*)]', 'two rules run together'],
  ['deny: [bash(git push *)，read(.env*)]', 'two rules run together'],
  ['deny:\n  - bash(git push *)\n    read(.env*)', 'two rules run together'],
  ['deny: [bash("git push *")]', 'its pattern is in quotes'],
  ['deny: [read(".env")]', 'its pattern is in quotes'],
  ['deny: ["read(.env, .env.local)"]', 'one rule for each'],
  ['deny: [bash（git push *）]', 'full-width'],
  ['deny: [.env]', 'write read(.env)'],
  ['deny: [bsh(git push *)]', 'did you mean bash?'],
  ['[a]', 'expected a mapping of config keys'],
])('%j is refused', ([yaml, message]) => {
  expect(() => load(yaml)).toThrow(message)
})
