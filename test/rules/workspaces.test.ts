import { describe, expect, test } from 'vitest'
import { compilePolicyFile } from '../../src/rules/sets.ts'
import { bash, offered, outcome, PLACE, read, write } from '../analysis/support.ts'

const [MAIN, TREE] = ['/home/ada/site', '/home/ada/trees/topic']
const atRoot = { ...PLACE, roots: [MAIN, TREE] }
const inApi = { ...atRoot, workspace: `${MAIN}/packages/api` }
const inTree = { ...PLACE, workspace: TREE, checkout: TREE, roots: [TREE, MAIN] }
const movedToTree = { ...atRoot, directory: TREE }

describe('a rooted rule', () => {
  test.each([
    ['../../build/a.js', 'deny'],
    ['build/a.js', 'deny'],
    [`${TREE}/build/a.js`, 'deny'],
    [`${TREE}/packages/api/build/a.js`, 'deny'],
    ['../web/build/a.js', 'allow'],
    ['~/other/build/a.js', 'allow'],
  ])('in a subfolder, on %s: %s', async (path, expected) => {
    expect(await outcome(read(path), { deny: ['read(build/**)'], place: inApi })).toBe(expected)
  })

  test("allows from a worktree's root, where a command is not outside", async () => {
    const setup = { allow: ['write(src/**)', 'bash(git add *)', 'bash(=rm a)', '@checks'], place: movedToTree }
    for (const call of [write('src/a'), bash('git add . && rm a && npm test')])
      expect(await outcome(call, setup)).toBe('allow')
    expect(await outcome(bash('cd .. && git add .'), setup)).toBe('default')
  })

  test("with in holds in that repository's worktrees", async () => {
    expect(await outcome(bash('ls'), { deny: [{ match: 'bash', in: '~/site' }], place: inTree })).toBe('deny')
  })

  test("of a policy file starts at the repository's root alone", async () => {
    const repository = compilePolicyFile({ deny: ['read(build/**)'], allow: ['write(docs/**)'] }, 'grants.yml')
    const verdicts = [read('../../build/a'), read('build/a'), write('../../docs/a'), write('docs/a')]
    expect(await Promise.all(verdicts.map(call => outcome(call, { repository, place: inApi })))).toEqual([
      'deny',
      'allow',
      'allow',
      'default',
    ])
  })
})

describe('a grant made in a subfolder', () => {
  const madeInApi = async (call: Parameters<typeof offered>[0]) =>
    (await offered(call, { place: inApi })).map(offer => ({ ...offer, folder: 'packages/api' }))

  test('keeps to that folder for paths, in whichever checkout the session is', async () => {
    const grants = await madeInApi(write('a.ts'))
    for (const place of [atRoot, inTree, movedToTree]) {
      expect(await outcome(write('packages/api/b.ts'), { grants, place })).toBe('allow')
      expect(await outcome(write('b.ts'), { grants, place })).toBe('default')
    }
    expect(await outcome(write(`${MAIN}/packages/api/b.ts`), { grants, place: inTree })).toBe('default')
  })

  test('keeps to that folder for an exact command', async () => {
    const grants = await madeInApi(bash('rm -rf dist'))
    expect(await outcome(bash('cd packages/api && rm -rf dist'), { grants, place: inTree })).toBe('allow')
    expect(await outcome(bash('rm -rf dist'), { grants, place: atRoot })).toBe('default')
  })

  test('holds all over the repository for a pattern', async () => {
    expect(await outcome(bash('git commit'), { grants: await madeInApi(bash('git commit')), place: inTree })).toBe(
      'allow',
    )
  })
})

describe('a grant of 0.1.0', () => {
  test.each([
    ['write(./**)', write('a'), 'allow'],
    ['write(./**)', bash('ls | tee a'), 'allow'],
    ['write(./**)', write('../../a'), 'default'],
    ['write(./**)', bash('mv a b'), 'default'],
    ['bash(git commit *)', bash('git commit'), 'allow'],
    ['bash(git commit *)', bash('cd ../.. && git commit'), 'default'],
    ['bash(cp *)', bash('cp a ../web/a'), 'default'],
    ['bash(=rm -rf dist/)', bash('rm -rf dist/'), 'allow'],
    ['bash(=rm -rf dist)', bash('cd ../.. && rm -rf dist'), 'default'],
    ['bash(npm test *)', bash('npm run test'), 'default'],
    ['Edit(/**)', write('a'), 'default'],
    ['mcp__tracker', { tool: 'mcp__tracker__close', arguments: {} }, 'default'],
  ])('%s reaches as far as it did on %j: %s', async (pattern, call, expected) => {
    expect(await outcome(call, { grants: [{ pattern, folder: undefined }], place: inApi })).toBe(expected)
  })
})
