import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { bash, Dsh, output, Program } from '../driver/index.ts'

let dsh: Dsh
let sessionId: string

beforeAll(async () => {
  dsh = await Dsh.create({ config: { ask: ['bash(./deploy.sh *)'], deny: ['bash(git push *)'] } })
  const deploy = new Program(dsh, 'deploy')
  const web = await dsh.web()
  const session = await web.session()
  sessionId = session.id
  await session.send('Ship it', [bash('ls'), deploy.call(), deploy.call(), bash('git push')])
  await (await session.card()).answer('Allow for this session')
  await session.finished()
  await web.stop()
})

afterAll(() => dsh.close())

/** Everything in the home but the profiles, which dsh's launcher rewrites on every start. */
function storedFiles(): Record<string, string> {
  const paths = readdirSync(dsh.home, { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile() && !entry.parentPath.startsWith(join(dsh.home, 'profiles')))
    .map(entry => join(entry.parentPath, entry.name))
  return Object.fromEntries(paths.map(path => [path, readFileSync(path, 'base64')]))
}

test('--json prints what decided each call, in log order', async () => {
  expect(await dsh.dump(sessionId)).toMatchObject([
    { kind: 'decision', tool: 'bash', summary: 'ls', verdict: 'allow', by: 'read', counted: false },
    { kind: 'grant', scope: 'session' },
    { kind: 'decision', summary: './deploy.sh', verdict: 'allow', by: 'user', counted: true },
    { kind: 'decision', summary: './deploy.sh', verdict: 'allow', by: 'grant', counted: true },
    { kind: 'decision', summary: 'git push', verdict: 'deny', by: 'rule', rule: 'bash(git push *)', counted: false },
  ])
})

test("the table is of the newest session, and is the CLI's too", async () => {
  const table = await output(dsh.run('web', '--dump'))
  expect(table).toMatch(/deny.*git push/)
  expect(await output(dsh.cli('dump', sessionId))).toBe(table)
})

test('it starts no server and changes nothing', async () => {
  // A server that tried to listen on this port would fail the start.
  const taken = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void taken.close())
  await once(taken, 'listening')
  const { port } = taken.address() as AddressInfo
  dsh.configure({ patch: [{ id: 'webserver', config: { host: '127.0.0.1', port } }] })
  const before = storedFiles()

  const { code, stdout, stderr } = await dsh.run('web', '--dump', sessionId)

  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(stdout).not.toContain('http://')
  expect(storedFiles()).toEqual(before)
})

test('an unknown session is an error that lists the recent ones', async () => {
  const { code, stdout, stderr } = await dsh.run('web', '--dump', 'no-such-session')
  expect(code).toBeGreaterThan(0)
  expect(stdout).toBe('')
  expect(stderr).toContain('no-such-session')
  expect(stderr).toContain(sessionId)
})
