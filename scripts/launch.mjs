// Runs one of the project's commands after doing its set-up. Plain JavaScript, so that an old Node can start it.
import { spawnSync } from 'node:child_process'
import { tmpdir } from 'node:os'
import { resolve } from 'node:path'
import { dsh, fail, node, oldDsh, packages, powershell, run, sandbox } from './set-up.mjs'

const COMMANDS = {
  build: { argv: ['tsdown'] },
  format: { argv: ['oxfmt'] },
  lint: { argv: ['oxlint', '--deny-warnings'] },
  typecheck: { argv: ['tsc'] },
  test: { argv: ['vitest', 'run'], needs: [sandbox, dsh, oldDsh, powershell] },
  'test:quick': { argv: ['vitest', 'run', '--project', 'quick', '--maxWorkers', '100%'] },
  'test:host': { argv: ['vitest', 'run', '--project', 'e2e'], needs: [givenDsh, sandbox, dsh, oldDsh] },
  demo: { argv: ['node', 'scripts/demo.ts'], needs: [sandbox, dsh] },
  bench: { argv: ['node', 'bench/index.ts'], needs: [sandbox, dsh] },
}

const [name, ...args] = process.argv.slice(2)

/** Takes the first argument as a `dsh`, which stands in for the host whose protocol its version speaks. */
function givenDsh() {
  const given = args.shift() ?? fail('Usage: npm run test:host -- <path of a dsh> [arguments for vitest]')
  const path = resolve(process.env.INIT_CWD ?? '.', given)
  const env = { ...process.env, DSH_HOME: tmpdir() }
  const { status, stdout, stderr, error } = spawnSync(path, ['--version'], { env, encoding: 'utf8' })
  if (status !== 0) fail(`Could not run ${path} --version: ${error?.message ?? stderr}`)
  process.env[stdout.startsWith('0.1.') ? 'TEST_OLD_DSH' : 'TEST_DSH'] = path
  console.error(`Testing against dsh ${stdout.trim()} at ${path}`)
}

const { argv, needs = [] } =
  COMMANDS[name] ?? fail(`Usage: node scripts/launch.mjs <${Object.keys(COMMANDS).join('|')}> [args]`)
for (const setUp of [node, packages, ...needs]) setUp()
run([...argv, ...args])
