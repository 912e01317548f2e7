// The fixture is a home that release 0.1.0 made on dsh 0.1.0-rc.8, and that release's dump of it. Never write it anew.
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { packBuilt } from '../driver/install.ts'
import { copyMovedHome } from '../driver/moved-home.ts'
import { Session } from '../driver/session.ts'
import { createDsh, HOSTS, output, Program, startSession, write } from '../driver/vitest.ts'

const FIXTURE = join(import.meta.dirname, '../fixtures/upgrade')
const SESSION = 'session-e1e2629d-f5d9-4d65-9ba6-ce730b1c86b7'
const oldRows = readFileSync(join(FIXTURE, 'dump.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map(line => JSON.parse(line))

test.for(HOSTS)(
  'dsh %s: a home of 0.1.0 is upgraded, and carries on with its config, grants, count and audit',
  async host => {
    const dsh = await createDsh({ host, plugin: false })
    copyMovedHome({ home: join(FIXTURE, 'home'), workspace: '/home/user/site' }, dsh)
    await output(dsh.run('plugin', '--profile', 'web', 'remove', 'dsh-grant-ledger'))
    await output(dsh.run('plugin', '--profile', 'web', 'add', '--prefer-offline', await packBuilt(dsh.folder)))
    const programs = ['lint', 'build', 'deploy', 'wipe'].map(name => new Program(dsh, name))
    const [revoked, forSession, forWorkspace] = programs
    const web = await dsh.web()
    const session = new Session(web, SESSION)
    expect(await session.command('/grants')).toContain('5/8')

    await session.send('Go on', [...programs.map(program => program.call()), write('notes/3.md')])
    const asked = await session.card()
    expect(asked.text).toContain(revoked!.command)
    await asked.answer('Deny')
    const eighthChange = await session.card()
    expect(eighthChange.text).toContain('notes/3.md')
    await eighthChange.answer('Stop')
    await session.finished()
    expect(programs.map(({ runs }) => runs.length)).toEqual([0, 1, 1, 0])

    const later = await web.session()
    await later.send('Deploy and build', [forWorkspace!.call(), forSession!.call()])
    expect((await later.card()).text).toContain(forSession!.command)
    await web.stop()

    const rows = await dsh.dump(SESSION)
    expect(rows.slice(0, oldRows.length)).toMatchObject(oldRows)
    const newDecisions = rows.slice(oldRows.length).filter(row => row.kind === 'decision')
    expect(newDecisions.map(row => row.by)).toEqual(['user', 'grant', 'grant', 'rule', 'user'])
  },
)

test("this release's entries and notices, written on dsh 0.1, pass all of dsh 0.2's migrations", async () => {
  const config = { ask: ['bash(./deploy.sh *)'], hardLimit: 9, resetOnUserMessage: false }
  const old = await startSession({ host: '0.1', config })
  const deploy = new Program(old.dsh, 'deploy')
  await old.session.command('/grants allow bash(./before.sh *)')
  await old.session.send('Work', [write('a'), deploy.call()])
  await (await old.session.card()).answer('Allow for this session')
  await old.session.finished()
  await old.session.command('/grants revoke bash(./before.sh *)')
  await old.web.stop()
  const rows = await old.dsh.dump()

  const dsh = await createDsh({ config })
  cpSync(join(old.dsh.home, 'sessions'), join(dsh.home, 'sessions'), { recursive: true })
  const session = new Session(await dsh.web(), old.session.id)
  await session.run('Deploy again', [deploy.call()])

  expect(deploy.runs).toHaveLength(2)
  expect(await session.command('/grants')).toContain('3/9')
  expect((await dsh.dump()).slice(0, rows.length)).toEqual(rows)
})
