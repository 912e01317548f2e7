// Gets what the project's commands need, unless the machine has it. Plain JavaScript, so that an old Node can run it.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { homedir, tmpdir, userInfo } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const read = path => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : undefined)
const works = (program, ...args) => spawnSync(program, args, { stdio: 'ignore' }).status === 0
const putOnPath = folder => (process.env.PATH = folder + delimiter + process.env.PATH)

// dsh's sandbox hides the temp folder, and must see dsh itself and Node. A clone or a home may well be in there.
const isHidden = folder => [tmpdir(), '/tmp'].some(temp => `${folder}/`.startsWith(`${temp}/`))
const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
const programs = isHidden(cache) ? `/var/tmp/dsh-grant-ledger-${userInfo().uid}` : join(cache, 'dsh-grant-ledger')

export function fail(message) {
  console.error(message)
  process.exit(1)
}

export function run([program, ...args], stdio = 'inherit') {
  // Windows starts npm's .cmd shims only through a shell.
  const { status, error } = spawnSync(program, args, { cwd: root, stdio, shell: process.platform === 'win32' })
  if (error) fail(`Could not run ${program}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

// Set-up talks on stderr, which leaves stdout to the command.
function setUp(message, ...commands) {
  console.error(message)
  for (const argv of commands) run(argv, ['ignore', 2, 2])
}

function getFromCondaForge(program, spec, name) {
  const prefix = join(programs, program)
  const folder = process.platform === 'win32' ? prefix : join(prefix, 'bin')
  putOnPath(folder)
  if (works(join(folder, program), '--version')) return
  if (!works('micromamba', '--version')) fail(`Install ${name}, or micromamba to fetch it, then run this again.`)
  const create = ['micromamba', 'create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', spec]
  setUp(`Getting ${name} from conda-forge into ${prefix} ...`, create)
}

export function node() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) putOnPath(dirname(process.execPath))
  else getFromCondaForge('node', 'nodejs=24', 'Node 24')
}

export function packages() {
  putOnPath(join(root, 'node_modules', '.bin'))
  const isInstalled = ([path, { version, optional }]) =>
    path === '' || optional || JSON.parse(read(`${path}/package.json`) ?? '{}').version === version
  if (Object.entries(JSON.parse(read('package-lock.json')).packages).every(isInstalled)) return
  // `npm ci` empties node_modules first, which an update can do without. No package needs its install script.
  const install = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci']
  setUp('Installing packages ...', ['npm', ...install, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
}

export function sandbox() {
  if (process.platform !== 'linux' || works('bwrap', '--version')) return
  getFromCondaForge('bwrap', 'bubblewrap', 'bubblewrap')
}

export function powershell() {
  if (!works('pwsh', '--version')) getFromCondaForge('pwsh', 'powershell=7', 'PowerShell 7')
}

/** The main host is a Python wheel, which holds dsh and a Node for it. */
export function dsh() {
  if (process.env.TEST_DSH) return
  const requirement = read('test/host/requirements.txt').trim()
  const venv = join(programs, requirement.replace('==', '-'))
  process.env.TEST_DSH = join(venv, 'bin', 'dsh')
  if (existsSync(process.env.TEST_DSH)) return
  if (!works('python3', '-c', 'import sys, ensurepip; assert sys.version_info >= (3, 10)')) {
    fail('Install Python 3.10 or later with venv (on Debian, python3-venv), then run this again.')
  }
  setUp(
    `Installing dsh into ${venv} ...`,
    ['python3', '-m', 'venv', venv],
    [join(venv, 'bin', 'pip'), 'install', '--quiet', '--disable-pip-version-check', requirement],
  )
}

export function oldDsh() {
  if (process.env.TEST_OLD_DSH) return
  if (read('test/host/pnpm-lock.yaml') === read('test/host/node_modules/.pnpm/lock.yaml')) return
  const install = ['pnpm', '--dir', 'test/host', 'install', '--frozen-lockfile', '--loglevel', 'error']
  setUp('Installing the oldest dsh into test/host ...', install)
}
