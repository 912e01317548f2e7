import { execFileSync, spawnSync } from 'node:child_process'
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { analysisOf, bash, COMMANDS } from './support.ts'

/** Programs that need no network, daemon or terminal. */
const OFFLINE = new Set(
  `ls cat head tail wc sort uniq du stat file diff xxd tar gzip unzip dd base64 tee grep rg sed awk find fd xargs
  jq tree git echo printf pwd cd [ read dirname env time timeout command export set exec date uname whoami bash`.split(
    /\s+/,
  ),
)
const ONLINE = /ls-remote|remote show|--help/
const FILES = [
  'README.md',
  'CHANGELOG.md',
  'Cargo.toml',
  'go.mod',
  '.nvmrc',
  'names.txt',
  'i18n-keys.txt',
  'deploy.sh',
  'a.txt',
  'b.txt',
  'src/config.ts',
  'src/app.py',
  'src/components/a.js',
  'docs/index.md',
  'logs/server.log',
  'config/app.conf',
  'data/orders.csv',
  'data/scores.csv',
  'package.json',
  'package-lock.json',
  'packages/api/package.json',
  'packages/web/a',
]

const root = mkdtempSync(join(tmpdir(), 'policy-reads-'))
const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1', GIT_OPTIONAL_LOCKS: '0' }
const run = (script: string): string => execFileSync('bash', ['-ec', script], { cwd: root, env, encoding: 'utf8' })

/** The index is git's cache of file times, which `git diff` may refresh, so its entries stand for it. */
function snapshot(): string[] {
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter(path => path !== '.git/index')
    .sort()
  const describe = (path: string): string => {
    const stats = lstatSync(join(root, path))
    return `${path} ${stats.mode} ${stats.isFile() ? readFileSync(join(root, path), 'base64') : ''}`
  }
  return [...paths.map(describe), run('git ls-files --stage')]
}

beforeAll(() => {
  for (const path of FILES) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), '{"items": [3, 1, 2], "version": "1.0.0"}\n')
  }
  run(`git init -qb main; git config user.name Ada; git config user.email ada@example.com; git add .; git commit -qm one
    for n in 2 3 4; do echo $n >> README.md; git commit -qam $n; done; git tag v2.0
    echo stashed >> a.txt; git stash -q; echo edited >> b.txt; tar -cf dist.tar package.json; tar -czf dist.tgz src`)
})
afterAll(() => rmSync(root, { recursive: true }))

test('the commands labelled as reads leave a scratch repository unchanged', async () => {
  const before = snapshot()
  let succeeded = 0
  for (const { shell, command, effect } of COMMANDS) {
    if (shell !== 'bash' || effect !== 'read' || ONLINE.test(command)) continue
    const { parts } = await analysisOf(bash(command))
    if (parts.some(part => part.kind === 'command' && !OFFLINE.has(part.invocation.identity.family))) continue
    if (spawnSync('bash', ['-c', command], { cwd: root, env, input: '', timeout: 10_000 }).status === 0) succeeded++
    expect(snapshot(), command).toEqual(before)
  }
  expect(succeeded).toBeGreaterThan(80)
})
