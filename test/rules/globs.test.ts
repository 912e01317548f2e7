import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { matchesSequence } from '../../src/rules/glob.ts'
import { outcome, write } from '../analysis/support.ts'

const PATTERNS =
  String.raw`**/(admin)/** f[!a].txt f[^a].txt f[a-c].txt f[]a].txt f[[:digit:]].txt f?.txt *.(js|ts) app/\[id\]/*
  app/*/x.ts app/**/x.ts **/a/**/b a/**/b a/* a**b *b* c++/** f[a-].txt @(a)/* #a $a .*`.split(/\s+/)
const PATHS =
  `app/(admin)/x.ts app/admin/x.ts app/[id]/x.ts app/x.ts app/a/b/x.ts fa.txt fb.txt f1.txt f].txt f-.txt f!.txt
  d/fb.txt a.js a.(js|ts) a/b a/c/d/b c/a/b ab acb c++/a @(a)/b #a $a d/.b f好.txt.b`.split(/\s+/)

test('a path pattern matches what git ignores', async () => {
  const root = mkdtempSync(join(tmpdir(), 'globs-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  execFileSync('git', ['init', '-q'], { cwd: root })
  for (const pattern of PATTERNS) {
    writeFileSync(join(root, '.gitignore'), pattern.replace(/^#/, '\\#'))
    const { stdout } = spawnSync('git', ['check-ignore', '--stdin', '-z'], {
      cwd: root,
      input: PATHS.join('\0'),
      encoding: 'utf8',
    })
    const verdicts = await Promise.all(PATHS.map(path => outcome(write(path), { deny: [`write(${pattern})`] })))
    expect([pattern, PATHS.filter((_, at) => verdicts[at] === 'deny')]).toEqual([
      pattern,
      stdout.split('\0').filter(Boolean),
    ])
  }
})

test('a name in brackets also matches itself', async () => {
  expect(await outcome(write('app/[id]/x.ts'), { deny: ['write(app/[id]/**)'] })).toBe('deny')
})

test('the work of matching is at most the product of the lengths', () => {
  const [pattern, items] = [Array.from(`${'*a'.repeat(30)}b`), Array.from('a'.repeat(250))]
  let looks = 0
  expect(matchesSequence(pattern, items, '*', (wanted, item) => ++looks > 0 && wanted === item)).toBe(false)
  expect(looks).toBeLessThanOrEqual(pattern.length * items.length)
})

test.each([
  [`${'*a'.repeat(30)}*b`, 'a'.repeat(250), 'b'],
  [`${'**/a/'.repeat(30)}*b`, 'a/'.repeat(500), 'b'],
])('many stars are matched to the end: %#', async (pattern, start, end) => {
  const setup = { deny: [`write(${pattern})`], askFor: 'nothing' as const }
  expect(await outcome(write(`${start}bc`), setup)).toBe('allow')
  expect(await outcome(write(start + end), setup)).toBe('deny')
})
