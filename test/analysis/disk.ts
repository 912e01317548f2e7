import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'

export function makeFiles(root: string, paths: string[]): void {
  for (const path of paths) {
    mkdirSync(dirname(join(root, `${path}x`)), { recursive: true })
    if (!path.endsWith('/')) writeFileSync(join(root, path), 'a\n')
  }
}

/** A real folder with these files, which is removed after the test file. A path that ends in `/` is a folder. */
export function scratchFolder(paths: string[] = []): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'analysis-')))
  afterAll(() => rmSync(root, { recursive: true, force: true }))
  makeFiles(root, paths)
  return root
}
