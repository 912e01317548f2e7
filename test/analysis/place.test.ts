import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { localPlace, withWorktrees } from '../../src/analysis/place.ts'
import { scratchFolder } from './disk.ts'

const root = scratchFolder(['main/src/a', 'plain/'])
const [main, topic] = [join(root, 'main'), join(root, 'topic')]
const git = (...words: string[]) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...words], { cwd: main, stdio: 'pipe' })

test('a place knows its repository, and a worktree as soon as git has made it', () => {
  git('init')
  git('commit', '--allow-empty', '-m', 'a')
  const place = localPlace(join(main, 'src'))
  expect(place).toMatchObject({ checkout: main, repository: main, roots: [main] })
  git('worktree', 'add', topic)
  expect(withWorktrees(place).roots).toEqual([main, topic])
  expect(localPlace(topic)).toMatchObject({ checkout: topic, repository: main, roots: [topic, main] })
})

test('a folder outside any repository is its own root', () => {
  const plain = join(root, 'plain')
  expect(localPlace(plain)).toMatchObject({ checkout: plain, repository: plain, roots: [plain] })
})
