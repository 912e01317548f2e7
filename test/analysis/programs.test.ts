import { expect, test } from 'vitest'
import type { CommandPart } from '../../src/analysis/parts.ts'
import { localPlace } from '../../src/analysis/place.ts'
import { nameOf } from '../../src/analysis/programs/heads.ts'
import { respellings } from '../../src/analysis/programs/spellings.ts'
import type { Call } from '../../src/analysis/types.ts'
import { scratchFolder } from './disk.ts'
import { analysisOf, bash, outcome, pwsh } from './support.ts'

async function commandOf(call: Call) {
  return (await analysisOf(call)).parts.find((part): part is CommandPart => part.kind === 'command')!
}

test.each([
  ['sometool add a b', 'sometool add a'],
  ['sometool r2 bucket list media', 'sometool r2 bucket list'],
  ['wrangler r2 bucket create media', 'wrangler r2 bucket create'],
  ['gh api repos/a/b/pulls/7/comments -f body=x', 'gh api repos/a/b/pulls/*/comments'],
  ['git push -u origin topic', 'git push'],
  ['git push origin HEAD:main', 'git push origin HEAD:main'],
])('%s is named %s', async (command, head) => {
  expect(nameOf((await commandOf(bash(command))).invocation).heads).toEqual([head.split(' ')])
})

test.each([
  ['npm t -- a', ['npm run test -- a']],
  ['pnpm run lint', ['pnpm lint']],
  ['npm run lint', []],
  ['bun run test', []],
  ['docker-compose -f a.yml down', ['docker compose -f a.yml down']],
  ['docker container rm a', ['docker rm a']],
  ['git push origin +HEAD:refs/heads/main v1', ['git push origin main -f', 'git push origin v1']],
])('%s is also spelled %j', async (command, spellings) => {
  const found = respellings((await commandOf(bash(command))).invocation)
  expect(found.map(words => words.map(word => word.value).join(' '))).toEqual(spellings)
})

test.each([
  [bash('chmod +x a'), ['a']],
  [bash('chmod -x a'), ['a']],
  [bash('chmod -R u=rw,go= a b'), ['a', 'b']],
  [bash('chown ada:staff a'), ['a']],
  [bash('mv a b'), ['a', 'b']],
  [bash('mv a b/'), ['a', 'b/', 'b//a']],
  [bash('zip -m a.zip b'), ['a.zip', 'b']],
  [bash('cmd /c "rd /s /q src"'), ['src']],
  [bash('cmd /c del /f a b'), ['a', 'b']],
  [bash('robocopy a b /MIR'), ['b']],
])('the files that %j changes', async (call, words) => {
  const changed = (await commandOf(call)).files.filter(({ access }) => access === 'write' || access === 'remove')
  expect(changed.map(file => file.word.value)).toEqual(words)
})

test.each([
  [bash('find src -name "*.a" -o -name "*.b"'), ['src/**/*.a', 'src/**/*.b']],
  [bash('find . -maxdepth 1 -name "*.a" -mtime +1'), ['some of ./*.a']],
  [bash('find . -name lib -prune -o -print'), ['some of ./**/*']],
  [bash('grep -rl a --include=*.sql db'), ['some of db', 'some of db/**/*.sql']],
  [bash('rg --files'), ['some of ./**/*']],
  [bash('fd -e log . var'), ['some of var/**/*.log']],
  [bash('git ls-files "*.ts"'), ['some of ./**/*.ts']],
  [bash('git diff --name-only HEAD -- src'), ['some of src', 'some of src/**/*']],
  [pwsh('gci src -Recurse -Filter *.log'), ['src/**/*.log']],
])('the files that %j lists', async (call, words) => {
  const { finding } = await commandOf(call)
  expect(finding!.lists!.map(({ value, some }) => (some ? `some of ${value}` : value))).toEqual(words)
})

test.each([
  ['rtk git push', 'deny'],
  ['mise x node@22 -- git push', 'deny'],
  ["tmux send-keys -t a 'git push' Enter", 'deny'],
  ['screen -dmS a git push', 'deny'],
  ["ssh-agent sh -c 'git push'", 'deny'],
  ['direnv exec . git push', 'deny'],
  ['op run -- git push', 'deny'],
  ["rtk test 'git push'", 'deny'],
  ["mise exec -c 'git push'", 'deny'],
  ["npx -c 'make && git push'", 'deny'],
])('a rule against git push sees %s: %s', async (command, expected) => {
  expect(await outcome(bash(command), { deny: ['bash(git push *)'] })).toBe(expected)
})

const place = localPlace(scratchFolder(['.env']))

test('find lists the files whose names start with a dot', async () => {
  const call = bash('find . -maxdepth 1 -type f | xargs rm')
  expect(await outcome(call, { deny: ['write(.env)'], place })).toBe('deny')
})
