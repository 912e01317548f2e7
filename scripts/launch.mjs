// Runs one of the project's commands after doing its set-up. Plain JavaScript, so that an old Node can start it.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const COMMANDS = {
  build: { argv: ['tsdown'] },
  format: { argv: ['oxfmt'] },
  lint: { argv: ['oxlint', '--deny-warnings'] },
  typecheck: { argv: ['tsc'] },
  test: { argv: ['vitest', 'run'], needsDsh: true },
  'test:quick': { argv: ['vitest', 'run', '--project', 'quick'] },
  demo: { argv: ['node', 'scripts/demo.ts'], needsDsh: true },
  bench: { argv: ['node', 'bench/index.ts'], needsDsh: true },
}

const root = fileURLToPath(new URL('..', import.meta.url))
const read = path => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : undefined)

function fail(message) {
  console.error(message)
  process.exit(1)
}

function run([program, ...args], stdio = 'inherit') {
  // Windows starts npm's .cmd shims only through a shell.
  const { status, error } = spawnSync(program, args, { cwd: root, stdio, shell: process.platform === 'win32' })
  if (error) fail(`Could not run ${program}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

// Set-up talks on stderr, which leaves stdout to the command.
function setUp(message, argv) {
  console.error(message)
  run(argv, ['ignore', 2, 2])
}

function nodeFolder() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return dirname(process.execPath)

  const prefix = join(root, '.cache', 'node24')
  const folder = process.platform === 'win32' ? prefix : join(prefix, 'bin')
  if (spawnSync(join(folder, 'node'), ['--version']).status === 0) return folder

  const tooOld = `dsh needs Node 22.19 or 24+, and this is ${process.version}.`
  if (spawnSync('micromamba', ['--version']).error) fail(`${tooOld} Install Node 24, then run this again.`)
  setUp(`${tooOld} Getting Node 24 from conda-forge into .cache/ ...`, [
    'micromamba',
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--channel',
    'conda-forge',
    'nodejs=24',
  ])
  return folder
}

function installPackages() {
  const { packages } = JSON.parse(read('package-lock.json'))
  const isInstalled = ([path, { version, optional }]) =>
    path === '' || optional || JSON.parse(read(`${path}/package.json`) ?? '{}').version === version
  if (Object.entries(packages).every(isInstalled)) return
  // `npm ci` empties node_modules first, which an update can do without. No package needs its install script.
  const install = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci']
  setUp('Installing packages ...', ['npm', ...install, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
}

function installDsh() {
  if (read('test/host/pnpm-lock.yaml') === read('test/host/node_modules/.pnpm/lock.yaml')) return
  setUp('Installing dsh into test/host ...', [
    'pnpm',
    '--dir',
    'test/host',
    'install',
    '--frozen-lockfile',
    '--loglevel',
    'error',
  ])
}

const [name, ...extraArgs] = process.argv.slice(2)
const command = COMMANDS[name] ?? fail(`Usage: node scripts/launch.mjs <${Object.keys(COMMANDS).join('|')}> [args]`)

process.env.PATH = [nodeFolder(), join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter)
installPackages()
if (command.needsDsh) installDsh()
run([...command.argv, ...extraArgs])
