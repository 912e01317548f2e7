import { appendFileSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Locator } from 'playwright-core'
import { expect, test } from 'vitest'
import { Browser, startInWorkspace } from '../driver/browser.ts'
import { bash, read, subagent, write } from '../driver/vitest.ts'

const config = { askFor: 'changes', deny: ['bash(git push *)', 'read(.env*)'] }

/** The text of each element, checked again until it is as expected. */
const texts = (elements: Locator) => expect.poll(() => elements.allTextContents(), { timeout: 20_000 })
const like = (pattern: RegExp) => expect.stringMatching(pattern)

test('a grant made on a card shows in the tab, and revoking it brings the card back', async () => {
  const { web, session } = await startInWorkspace({ config })
  const browser = await Browser.open(web, session, { deviceScaleFactor: 1.5 })
  await browser.send('Set up the docs site', [
    bash('ls -la'),
    read('.env'),
    bash('mkdir -p docs/guide'),
    bash('mkdir -p docs/api'),
    bash('git init -q'),
    bash('git push --force origin main'),
    'The folders are there. I was not allowed to push.',
  ])
  await browser.answer('Allow for this session')
  await browser.answer('Allow in this workspace')
  await session.event(event => event.type === 'turn/end')

  await browser.openTab()
  await texts(browser.grants).toEqual([
    like(/^bash\(mkdir \*\)This session.*used 2 times/),
    like(/^bash\(git init \*\)This workspace/),
  ])
  await texts(browser.decisions).toEqual([
    like(/^Denied.*git push --force origin mainRule bash\(git push \*\)/),
    like(/^Allowed.*git init -qYour answer/),
    like(/^Allowed.*mkdir -p docs\/apiGrant bash\(mkdir \*\)This session/),
    like(/^Allowed.*mkdir -p docs\/guideYour answer/),
    like(/^Denied.*\.envRule read\(\.env\*\)/),
    like(/^Allowed.*ls -laIt only reads/),
  ])
  await browser.screenshot('ledger')

  await browser.page.getByRole('button', { name: 'used 2 times' }).click()
  await texts(browser.decisions).toEqual([like(/docs\/api/), like(/docs\/guide/)])
  await browser.page.getByRole('searchbox', { name: 'Search calls' }).clear()

  await browser.page.getByRole('button', { name: 'Revoke bash(mkdir *)' }).dblclick({ delay: 100 })
  await texts(browser.grants).toEqual([like(/git init/)])
  await browser.grants.getByRole('button', { name: 'Revoke' }).click()
  await texts(browser.grants).toEqual([])

  await browser.send('Once more', [bash('mkdir -p docs/blog'), bash('git init -q')])
  await texts(browser.card).toEqual([like(/mkdir -p docs\/blog/)])
  await browser.answer('Deny')
  await texts(browser.card).toEqual([like(/git init -q/)])
  await texts(browser.decisions.first()).toEqual([like(/^Denied.*docs\/blogYour answer/)])
  expect(browser.errors).toEqual([])
})

test('the meter shows once the turn has changed something, and follows the budget', async () => {
  const { web, session } = await startInWorkspace({ config: { hardLimit: 3 } })
  await session.run('Look around', [bash('ls'), 'Nothing here.'])
  const browser = await Browser.open(web, session)
  await browser.openTab()
  await texts(browser.decisions).toHaveLength(1)
  await texts(browser.meter).toEqual([])

  await session.run('Write one', [write('a')])
  await texts(browser.meter).toEqual(['Changes 1/3'])

  for (const [answer, shown] of [
    ['Allow 3 more', 'Changes 3/6'],
    ['Allow the rest of this turn', 'Changes 3 · limit lifted'],
    ['Stop', 'Changes 2/3 · stopped'],
  ] as const) {
    await session.send(`Touch three, then ${answer}`, [bash('touch a'), bash('touch b'), bash('touch c')])
    await (await session.card()).answer(answer)
    await session.finished()
    await texts(browser.meter).toEqual([shown])
  }
  await browser.screenshot('meter-stopped')

  await session.run('Only talk')
  await texts(browser.meter).toEqual([])
})

test('the tab and the meter are right after a reload, and after a restart with no message since', async () => {
  const { dsh, web, session } = await startInWorkspace({ config })
  await session.command('/grants allow bash(touch *)')
  await session.command('/grants allow bash(mkdir *) --workspace')
  await session.run('Make some', [bash('touch a'), bash('touch b'), bash('mkdir c')])
  const browser = await Browser.open(web, session)
  const expectAllShown = async () => {
    await browser.openTab()
    await texts(browser.grants).toEqual([like(/touch.*This session.*used 2 times/), like(/mkdir.*This workspace/)])
    await texts(browser.decisions).toEqual([like(/mkdir c/), like(/touch b/), like(/touch a/)])
    await texts(browser.meter).toEqual(['Changes 3/15'])
  }
  await expectAllShown()
  await browser.page.reload()
  await expectAllShown()

  await web.restart()
  await browser.show(session)
  await expectAllShown()

  // The page stays open through this restart.
  await web.process.kill()
  await browser.grants.first().getByRole('button', { name: 'Revoke' }).click()
  await texts(browser.alerts).toEqual([like(/^The ledger can't be read/), like(/^Revoking failed/)])
  const restarted = dsh.spawn('web', '--port', new URL(web.url).port, '--no-open')
  await texts(browser.alerts).toEqual([like(/^Revoking failed/)])
  await expectAllShown()

  await browser.grants.first().getByRole('button', { name: 'Revoke' }).click()
  await texts(browser.grants).toHaveLength(1)
  await texts(browser.alerts).toEqual([])
  await restarted.kill()
  await web.start()
  expect(await session.command('/grants')).not.toContain('touch')
})

test('the open tab follows subagents, other processes and damage to the journal, and logs nothing', async () => {
  const { dsh, web, session } = await startInWorkspace({ config })
  await session.run('Hello')
  const browser = await Browser.open(web, session)
  await browser.openTab()
  await browser.page.getByText('No tool has been called yet.').waitFor()

  const elsewhere = await (await dsh.web()).session()
  await elsewhere.command('/grants allow bash(touch *) --workspace')
  await texts(browser.grants).toEqual([like(/touch.*not used in this session/)])

  await session.command('/grants allow subagent')
  dsh.model.on('Child task', [bash('touch by-child')])
  await session.run('Delegate', [subagent('Child task')])
  await texts(browser.decisions.first()).toEqual([like(/touch by-childGrant bash\(touch \*\).*subagent/)])

  const logged = (await session.log()).length
  const journals = join(dsh.home, 'grant-ledger')
  appendFileSync(join(journals, readdirSync(journals)[0]!), 'not an entry\n')
  await texts(browser.alerts).toEqual([like(/it is not JSON.*suspended: 1/)])
  await texts(browser.grants).toEqual([like(/^subagent/)])
  expect(await session.log()).toHaveLength(logged)
  await browser.screenshot('damaged-journal')
})

test("a subagent's page shows its root's ledger, also after a restart", async () => {
  const { dsh, web, session } = await startInWorkspace()
  dsh.model.on('Child task', [bash('touch by-child')])
  await session.run('Delegate', [subagent('Child task')])
  await web.stop()
  await web.start()
  const browser = await Browser.open(web, session)
  await browser.page
    .getByRole('button', { name: /subagent/i })
    .first()
    .click()
  await browser.page.getByRole('treeitem', { name: /Child task/ }).click()
  await browser.page.getByRole('navigation').getByText('Child task').waitFor()
  await browser.openTab()
  await texts(browser.decisions).toEqual([like(/touch by-child.*subagent/), like(/Child task/)])
})

test('the tab and the meter outlast a reload of the config', async () => {
  const { dsh, web, session } = await startInWorkspace()
  await session.run('Write', [write('a')])
  const browser = await Browser.open(web, session)
  await browser.openTab()
  await texts(browser.meter).toEqual(['Changes 1/15'])

  dsh.configure({ config: { hardLimit: 40 } })
  await expect.poll(() => session.command('/grants').catch(String), { timeout: 20_000 }).toContain('1/40')
  await session.run('Write more', [write('b')])
  await texts(browser.meter).toEqual(['Changes 1/40'])
  await texts(browser.decisions).toHaveLength(2)
})

test("decisions can be filtered and searched, and a call's text stays text", async () => {
  const markup = '<img src=x onerror="alert(1)"> **bold** {uses}'
  const { dsh, web, session } = await startInWorkspace({ config })
  writeFileSync(join(dsh.workspace, 'notes'), '')
  await session.command('/grants allow bash(touch *)')
  await session.command("/grants allow bash(rm '<b>\u202egnp.exe</b>')")
  await session.send('Work', [bash(`echo '${markup}'`), bash('touch a'), bash('git push'), bash('rm notes')])
  await (await session.card()).answer('Allow once')
  await session.finished()
  const browser = await Browser.open(web, session)
  const { page } = browser
  await browser.openTab()

  await texts(browser.decisions.last()).toEqual([expect.stringContaining(markup)])
  await texts(browser.grants.last()).toEqual([expect.stringContaining(String.raw`<b>\u202egnp.exe</b>`)])
  expect(await page.locator('.gl-tab').locator('img, b, strong').count()).toBe(0)

  for (const [filter, calls] of [
    ['Allowed 3', [/rm notes/, /touch a/, /echo/]],
    ['Denied 1', [/git push/]],
    ['Asked 1', [/rm notes/]],
    ['Counted 2', [/rm notes/, /touch a/]],
  ] as const) {
    await page.getByRole('button', { name: filter }).click()
    await texts(browser.decisions).toEqual(calls.map(like))
  }
  await page.getByRole('searchbox', { name: 'Search calls' }).fill('NOTES bash')
  await texts(browser.decisions).toEqual([like(/rm notes/)])
  await page.getByRole('searchbox', { name: 'Search calls' }).fill('no such call')
  await page.getByText('No decision matches.').waitFor()
})

test.each([
  { locale: 'en', tab: 'Ledger', revoke: 'Revoke', meter: 'Changes 2/15' },
  { locale: 'zh-CN', tab: '账本', revoke: '撤销', meter: '改动 2/15' },
])("the tab follows dsh's theme, and speaks $locale", async ({ locale, tab, revoke, meter }) => {
  const { web, session } = await startInWorkspace({ config })
  await session.command('/grants allow bash(touch *)')
  await session.command('/grants allow bash(npm run test *) --workspace')
  await session.send('Work', [bash('ls'), bash('touch 说明.md'), bash('git push'), write('src/app.ts')])
  await (await session.card()).answer('Allow for this session')
  await session.finished()
  const browser = await Browser.open(web, session, { locale })
  await browser.openTab(tab)
  await texts(browser.grants.locator('.gl-button')).toEqual([revoke, revoke, revoke])
  await texts(browser.meter).toEqual([meter])

  const redOfText = () => browser.grants.first().evaluate(row => Number(/\d+/.exec(getComputedStyle(row).color)))
  for (const colorScheme of ['light', 'dark'] as const) {
    await browser.page.emulateMedia({ colorScheme })
    await expect.poll(async () => (await redOfText()) > 127).toBe(colorScheme === 'dark')
    await browser.screenshot(`ledger-${locale}-${colorScheme}`)
  }
})
