import { cpSync, globSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { CHECKOUT } from '../driver/hosts.ts'
import { remove, scratchFolder } from '../driver/install.ts'
import { Process } from '../driver/process.ts'
import { createDsh, output, Program, type Dsh } from '../driver/vitest.ts'

const shell = (dsh: Dsh, line: string) => output(dsh.exec('sh', ['-c', line]).exited)

/** The README's line, given a source to pack in place of the current folder. */
function installLine(source: string): string {
  const line = /^npm pack && dsh plugin .*$/m.exec(readFileSync(join(CHECKOUT, 'README.md'), 'utf8'))?.[0]
  if (!line) throw new Error('README.md has no install line')
  return line.replace('npm pack', `npm pack '${source}'`)
}

/** Copies the working tree, without what is installed or built, so that it can be built undisturbed. */
function copyCheckout(to: string): void {
  const skipped = new Set(['.cache', '.git', 'dist', 'node_modules', 'test'])
  for (const name of readdirSync(CHECKOUT).filter(each => !skipped.has(each))) {
    cpSync(join(CHECKOUT, name), join(to, name), { recursive: true })
  }
}

const folder = scratchFolder()
afterAll(() => remove(folder))

async function tarball(): Promise<string> {
  if (readdirSync(folder).length === 0) {
    copyCheckout(folder)
    symlinkSync(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'), 'junction')
    await output(new Process('npm', ['pack'], { cwd: folder }).exited)
  }
  return globSync(`${folder}/*.tgz`)[0]!
}

async function gitUrl(dsh: Dsh): Promise<string> {
  const repository = join(dsh.folder, 'repository')
  copyCheckout(repository)
  const commit = 'git -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false commit -m Test'
  await shell(dsh, `cd '${repository}' && git init && git add . && ${commit}`)
  return `git+file://${repository}`
}

test.for([
  { host: '0.2', name: 'the packed tarball', source: tarball },
  { host: '0.1', name: 'the packed tarball', source: tarball },
  { host: '0.2', name: 'a git URL', source: gitUrl },
] as const)(
  "dsh $host: the README's line installs $name, which gates a call and has a working CLI",
  { timeout: 600_000 },
  async each => {
    const dsh = await createDsh({ host: each.host, plugin: false })
    await shell(dsh, installLine(await each.source(dsh)))

    dsh.configure({ config: { deny: ['bash(./deploy.sh *)'] } })
    const deploy = new Program(dsh, 'deploy')
    const session = await (await dsh.web()).session()
    await session.run('Deploy', [deploy.call()])

    expect(deploy.runs).toEqual([])
    expect(await output(dsh.cli('dump'))).toMatch(/deny.*deploy\.sh/)
  },
)

test('the package holds only what users need', async () => {
  const files = (await output(new Process('tar', ['-tzf', await tarball()], { cwd: folder }).exited))
    .trim()
    .replaceAll('package/', '')
    .split('\n')

  expect(files).toEqual(
    expect.arrayContaining([
      'cordis.patch.yml',
      'dist/index.js',
      'dist/cli.js',
      'dist/policy.js',
      'dist/policy.d.ts',
      'dist/tree-sitter-powershell.wasm',
      'dist/tree-sitter-powershell.LICENSE',
    ]),
  )
  const described = /^(package\.json|cordis\.patch\.yml|LICENSE|README.*|CHANGELOG\.md|locale\/\w+\.json)$/
  const built = /^dist\/[^/]+\.(js|d\.ts|wasm|LICENSE)$/
  expect(files.filter(file => !described.test(file) && !built.test(file))).toEqual([])
})

test('the library entry reads PowerShell, with no dsh', async () => {
  const dsh = await createDsh()
  const program = `
    const { explain } = await import('dsh-grant-ledger/policy')
    const call = { tool: 'pwsh', arguments: { command: 'Get-ChildItem | Sort-Object Name' }, cwd: process.cwd() }
    process.stdout.write((await explain(call, {})).effect)`
  // dsh has never started in this home, so none of its packages can be found from the profile.
  const line = `cd "$DSH_HOME/profiles/web" && node --input-type=module --eval "${program}"`
  expect(await shell(dsh, line)).toBe('read')
})
