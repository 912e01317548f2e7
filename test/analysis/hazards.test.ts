import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { localPlace } from '../../src/analysis/place.ts'
import { HAZARDS } from '../../src/analysis/programs/hazards/hazard.ts'
import { findRisks } from '../../src/analysis/risk/index.ts'
import type { Call, Place } from '../../src/analysis/types.ts'
import { describeRisk } from '../../src/messages/describe-risk.ts'
import { MESSAGES } from '../../src/messages/index.ts'
import { scratchFolder } from './disk.ts'
import { analysisOf, bash, commandList, pwsh } from './support.ts'

const risksOf = async (call: Call, place?: Place) =>
  (await findRisks(await analysisOf(call, place), { created: [] })).filter(({ what }) => what in HAZARDS)
const hazardOf = async (call: Call) => (await risksOf(call))[0]?.what ?? 'none'

describe.each(['bash', 'pwsh'])('in %s', tool => {
  const cases = commandList(`${tool}-hazards.txt`).map(line => /^(\w+) +(.*)$/s.exec(line)!.slice(1))
  test.each(cases)('%s: %s', async (hazard, command) => {
    expect(await hazardOf({ tool, arguments: { command } })).toBe(hazard)
  })
})

test.each([
  ['delete', 'mcp__github__delete_repository', { repo: 'site' }],
  ['delete', 'mcp__jira__deleteIssue', { key: 'A-1' }],
  ['delete', 'mcp__cloud__r2_bucket_delete', {}],
  ['delete', 'mcp__api__request', { method: 'DELETE', url: 'https://a.example/1' }],
  ['delete', 'mcp__ops__run', { command: 'kubectl delete ns prod' }],
  ['otherMachine', 'mcp__ssh__exec', { host: 'box', command: 'rm -rf /srv/data' }],
  ['delete', 'mcp__aws__call', { cli_command: 'aws s3 rb s3://media' }],
  ['delete', 'mcp__ops__run', { command: 'kubectl', args: ['delete', 'ns', 'prod'] }],
  ['forcePush', 'mcp__ops__run', { command: ['git', 'push', '-f'] }],
  ['forcePush', 'mcp__git__run', { args: ['push', '-f'] }],
  ['delete', 'mcp__cluster__generic', { command: 'delete', name: 'prod' }],
  ['data', 'mcp__db__query', { sql: 'select 1; DROP TABLE users' }],
  ['data', 'mcp__db__transaction', { statements: ['begin', 'delete from users'] }],
  ['overwrite', 'mcp__api__request', { method: 'PUT', url: 'https://a.example/1' }],
  ['reveal', 'mcp__vault__get_secret', { name: 'db' }],
  ['expose', 'mcp__github__update_repository', { private: false }],
  ['forcePush', 'mcp__git__git_push', { force: true }],
  ['publish', 'mcp__npm__publish_package', {}],
  ['none', 'mcp__db__query', { sql: "select * from log where note = 'drop table users'" }],
  ['none', 'mcp__docs__search', { query: 'drop table users' }],
  ['none', 'mcp__mail__list_deleted_items', {}],
  ['none', 'mcp__github__remove_label', {}],
  ['none', 'mcp__github__add_issue_comment', { body: 'DELETE FROM users' }],
  ['none', 'mcp__playwright__browser_drop', {}],
  ['none', 'mcp__ui__drag_and_drop', {}],
  ['none', 'mcp__cloud__delete_bucket', { dry_run: true }],
  ['none', 'schedule_delete', { id: '1' }],
])('%s: the tool %s with %j', async (hazard, tool, args) => {
  expect(await hazardOf({ tool, arguments: args })).toBe(hazard)
})

test.each([
  [bash('git push -f origin main'), 'origin main', ['push', '-f']],
  [bash('aws --profile prod s3 rb s3://media --force'), 'aws s3 rb s3://media', ['rb']],
  [bash('psql app -c "BEGIN; DROP TABLE users CASCADE"'), 'DROP TABLE users', ['BEGIN; DROP TABLE users CASCADE']],
  [bash('kubectl -n prod --v=2 delete pvc db'), 'kubectl -n prod delete pvc db', ['delete']],
  [bash('ssh -i key ada@box "cd /srv && rm -r app"'), 'ada@box: rm -r app', ['rm']],
  [bash('curl -H "Accept: a" -X DELETE https://a.example/users/7'), 'https://a.example/users/7', ['curl', 'DELETE']],
  [pwsh('Remove-AzResourceGroup -Name prod'), 'Remove-AzResourceGroup -Name prod', ['Remove-AzResourceGroup']],
])('a risk names what is at stake, and the words that a rule must spell: %j', async (call, item, words) => {
  const [risk] = await risksOf(call)
  expect(risk).toMatchObject({ items: [item], words })
  for (const messages of Object.values(MESSAGES)) expect(describeRisk(risk!, messages)).toContain(item)
})

test.each([
  'vault kv put app/db conn=hunter2',
  'gh secret set DB -b hunter2',
  'redis-cli -a hunter2 flushall',
  'sudo mysql -phunter2 -e "drop database a"',
  'curl -X DELETE https://ada:hunter2@a.example/1',
  'sometool delete --token hunter2 a',
  'ssh box mysql -phunter2 -e "\'drop table a\'"',
])('a risk records no secret: %s', async command => {
  const risks = await findRisks(await analysisOf(bash(command)), { created: [] })
  expect(risks).not.toEqual([])
  expect(JSON.stringify(risks)).not.toContain('hunter2')
})

describe('with files on the disk', () => {
  const folder = scratchFolder(['db/', 'notes.md'])
  const place = localPlace(folder)
  writeFileSync(join(folder, 'db/change.sql'), '\uFEFF-- tidy up\r\nDROP TABLE users;\r\n')
  writeFileSync(join(folder, 'db/count_deleted.sql'), 'select count(*) from users;')

  test.each([
    'psql -f db/change.sql',
    'cd db && mysql app < change.sql',
    'cat db/count_deleted.sql db/change.sql | docker exec -i db psql',
    'sqlite3 app.db ".read db/change.sql"',
    'for file in db/*.sql; do psql -f "$file"; done',
  ])('a client that is given a destructive statement names it: %s', async command => {
    expect(await risksOf(bash(command), place)).toMatchObject([
      { items: [expect.stringContaining('change.sql: DROP TABLE users')] },
    ])
  })

  test.each([
    bash('psql -f db/count_deleted.sql'),
    bash('sqlite3 :memory: < db/change.sql'),
    bash('cat db/change.sql'),
    { tool: 'mcp__fs__delete_file', arguments: { path: 'notes.md' } },
  ])('nothing remote is at stake in %j', async call => {
    expect(await risksOf(call, place)).toEqual([])
  })
})
