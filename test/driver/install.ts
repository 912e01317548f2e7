import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { output, Process } from './process.ts'

export const CHECKOUT = join(import.meta.dirname, '../..')
export const DSH = join(CHECKOUT, 'test/host/node_modules/@deepseek-ai/dsh/lib/bin.js')

export const scratchFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'grant-ledger-')))
export const remove = (folder: string) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })

/** The environment of a dsh that lives in `home`, with none of the caller's own dsh settings or keys. */
export function environment(home: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(DSH_|DEEPSEEK_|NODE_ENV$)/.test(name))
  // A user has `dsh` on the PATH, and `dsh plugin` looks for pnpm there.
  const programs = ['test/host/node_modules/.bin', 'node_modules/.bin'].map(folder => join(CHECKOUT, folder))
  return {
    ...Object.fromEntries(inherited),
    PATH: [dirname(process.execPath), ...programs, process.env.PATH].join(delimiter),
    DSH_HOME: home,
    DSH_TELEMETRY_MODE: 'DISABLED',
  }
}

/** Copies the working tree, without what is installed or built, so that it can be built undisturbed. */
export function copyCheckout(to: string): void {
  const skipped = new Set(['.cache', '.git', 'dist', 'node_modules', 'test'])
  for (const name of readdirSync(CHECKOUT).filter(each => !skipped.has(each))) {
    cpSync(join(CHECKOUT, name), join(to, name), { recursive: true })
  }
}

export const tarballIn = (folder: string) =>
  join(
    folder,
    readdirSync(folder).find(name => name.endsWith('.tgz'))!,
  )

/** Leaves in `folder` the packed plugin, and a dsh `home` to which `dsh plugin add` has added it. */
export async function packAndInstall(folder: string): Promise<void> {
  const source = join(folder, 'source')
  const env = environment(join(folder, 'home'))
  copyCheckout(source)
  symlinkSync(join(CHECKOUT, 'node_modules'), join(source, 'node_modules'), 'junction')
  await output(new Process('npm', ['pack', '--pack-destination', folder], { cwd: source, env }).exited)
  for (const profile of ['web', 'headless']) {
    const args = [DSH, 'plugin', '--profile', profile, 'add', '--prefer-offline', tarballIn(folder)]
    await output(new Process(process.execPath, args, { cwd: folder, env }).exited)
  }
}

let ownInstall: Promise<string> | undefined

/** The folder that `packAndInstall` filled for this run. Under vitest, the global set-up has done it already. */
export async function installed(): Promise<string> {
  return process.env.GRANT_LEDGER_INSTALL ?? (ownInstall ??= installUntilExit())
}

async function installUntilExit(): Promise<string> {
  const folder = scratchFolder()
  process.on('exit', () => remove(folder))
  await packAndInstall(folder)
  return folder
}
