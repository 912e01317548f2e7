import { afterAll, expect, test } from 'vitest'
import { bash, offered, outcome, patterns } from '../analysis/support.ts'
import { Scratch } from '../risk/scratch.ts'

// Nothing here is run. The workspace is on `main`, and its worktree `../tree` on `topic`.

const site = new Scratch()
site.sh('git init -q; git commit -qm first --allow-empty; git worktree add -qb topic ../tree')
afterAll(() => site[Symbol.dispose]())
const { place } = site

test.for([
  ['git push', 'deny'],
  ['git push -u origin HEAD', 'deny'],
  ['git push origin "$(git branch --show-current)"', 'deny'],
  ['cd ../tree && git switch main && git push origin', 'deny'],
  ['git push --all origin', 'unclear'],
  ['git checkout "$b" && git push', 'unclear'],
  ['git checkout -b fix && git push -u origin HEAD', 'allow'],
  ['git -C ../tree push', 'allow'],
  ['git push --tags', 'allow'],
  ['git push backup', 'allow'],
])('with pushes to origin main denied, %s → %s', async ([command, expected]) => {
  const deny = ['bash(git push origin main *)']
  expect(await outcome(bash(command!), { deny, askFor: 'nothing', place })).toBe(expected)
})

test("a topic branch's grant covers no bare push from main, and main's own does", async () => {
  const grantsFor = async (command: string) =>
    (await offered(bash(command), { place })).map(offer => ({ ...offer, callId: 'card' }))
  const [topic, main] = [await grantsFor('git push origin topic'), await grantsFor('git push')]
  expect(await patterns(bash('git push'), { place })).toEqual(['bash(git push origin main *)'])
  for (const command of ['git push', 'git push origin HEAD', 'git push -u origin main']) {
    expect(await outcome(bash(command), { grants: topic, place }), command).toBe('default')
    expect(await outcome(bash(command), { grants: main, place }), command).toBe('allow')
  }
  expect(await outcome(bash('git -C ../tree push'), { grants: topic, place })).toBe('allow')
})

test.for(['bash(git push)', 'bash(=git push)', 'bash(git push *)'])('%s allows a bare push from main', async rule => {
  expect(await outcome(bash('git push'), { allow: [rule], place })).toBe('allow')
})

test.for([
  ['git push --force-with-lease', ['leasedPush']],
  ['git -C ../tree push --force-with-lease', []],
  ['git checkout -b fix && git push --force-with-lease origin HEAD', []],
] as const)('%s risks %j', async ([command, risks]) => {
  expect((await site.risks(command)).map(({ what }) => what)).toEqual(risks)
})
