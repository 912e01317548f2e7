import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { entryOf } from '../../src/host/carrier.ts'
import { Browser, startInWorkspace } from '../driver/browser.ts'
import { Session } from '../driver/session.ts'
import { createDsh, startSession } from '../driver/vitest.ts'

const entriesIn = log => log.flatMap(event => entryOf(event) ?? [])

test('a slash command shows after an entry between turns, and after a reload', async () => {
  const { web, session } = await startInWorkspace()
  await session.run('Hello', ['Hi.'])
  const browser = await Browser.open(web, session)
  await browser.page.getByText('Hi.', { exact: true }).waitFor()

  await session.command('/grants allow bash(make *)')
  const answers = [await session.command('/grants revoke all'), await session.command('/goal')]

  for (const prepare of [() => {}, () => browser.page.reload()]) {
    await prepare()
    for (const answer of answers) await browser.page.getByText(answer.split('\n')[0]).first().waitFor()
  }
  expect(entriesIn(await session.log())).toMatchObject([{ kind: 'grant' }, { kind: 'revoke' }])
})

test('entries from before and between turns pass every migration, and the session goes on with no plugin', async () => {
  const old = await startSession({ host: '0.1' })
  await old.session.command('/grants allow bash(make *)')
  await old.session.run('Hello', ['Hi.'])
  await old.session.command('/grants revoke all')
  const entries = entriesIn(await old.session.log())
  await old.web.stop()

  const dsh = await createDsh({ plugin: false })
  cpSync(join(old.dsh.home, 'sessions'), join(dsh.home, 'sessions'), { recursive: true })
  const web = await dsh.web()
  const session = new Session(web, old.session.id)
  await session.run('Go on', ['Done.'])
  await web.restart()

  expect(entries).toMatchObject([{ kind: 'grant' }, { kind: 'revoke' }])
  expect(entriesIn(await session.log())).toEqual(entries)
})
