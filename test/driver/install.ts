import { hash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CHECKOUT, dshOf, environment, type Host } from './hosts.ts'
import { output, Process } from './process.ts'

const CACHE = join(CHECKOUT, '.cache')

export const scratchFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'grant-ledger-')))
export const remove = (folder: string) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })

let ownBuild: Promise<string> | undefined

/** The plugin's package, built once for this run. Under vitest, the global set-up has done that already. */
export async function built(): Promise<string> {
  return process.env.GRANT_LEDGER_BUILD ?? (ownBuild ??= buildUntilExit())
}

async function buildUntilExit(): Promise<string> {
  mkdirSync(CACHE, { recursive: true })
  const folder = mkdtempSync(join(CACHE, 'build-'))
  process.on('exit', () => remove(folder))
  const plugin = join(folder, 'package')
  const tsdown = join(CHECKOUT, 'node_modules/.bin/tsdown')
  await output(new Process(tsdown, ['--no-dts', '--out-dir', join(plugin, 'dist')], { cwd: CHECKOUT }).exited)
  const { files } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8')) as { files: string[] }
  for (const name of ['package.json', ...files.filter(each => each !== 'dist')]) {
    cpSync(join(CHECKOUT, name), join(plugin, name), { recursive: true })
  }
  return plugin
}

/** Leaves a tarball of this run's build in `folder`. */
export async function packBuilt(folder: string): Promise<string> {
  const tarball = join(folder, 'plugin.tgz')
  await output(new Process('tar', ['-czf', tarball, 'package'], { cwd: join(await built(), '..') }).exited)
  return tarball
}

/** Gives `home` a profile as `dsh plugin add` leaves it, with this run's build of the plugin. */
export async function installInto(home: string, host: Host, profile: string): Promise<void> {
  const folder = join(home, 'profiles', profile)
  cpSync(await profileWithPlugin(host, profile), folder, { recursive: true, verbatimSymlinks: true })
  const plugin = join(folder, 'node_modules/dsh-grant-ledger')
  remove(join(plugin, 'dist'))
  cpSync(await built(), plugin, { recursive: true })
}

/** `dsh plugin add` takes seconds, so its result is kept for as long as the host and package.json stay the same. */
async function profileWithPlugin(host: Host, profile: string): Promise<string> {
  const plugin = await built()
  const key = hash('sha256', [dshOf(host), profile, readFileSync(join(plugin, 'package.json'))].join('\n'))
  const kept = join(CACHE, 'profiles', key.slice(0, 16))
  if (existsSync(kept)) return kept

  mkdirSync(join(CACHE, 'profiles'), { recursive: true })
  const home = mkdtempSync(`${kept}-`)
  const place = { cwd: home, env: environment(host, home) }
  // The profile refers to the tarball, which therefore stays.
  const tarball = await packBuilt(home)
  await output(
    new Process(dshOf(host), ['plugin', '--profile', profile, 'add', '--prefer-offline', tarball], place).exited,
  )
  // Another test file may have got there meanwhile.
  if (!existsSync(kept)) renameSync(join(home, 'profiles', profile), kept)
  return kept
}
