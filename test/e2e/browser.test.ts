import { execSync } from 'node:child_process'
import { appendFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Browser, eventually, like, PHONE, startInWorkspace, texts, WELCOMED } from '../driver/browser.ts'
import { bash, call, HOSTS, read, write } from '../driver/vitest.ts'

const config = { askFor: 'changes', deny: [{ match: 'bash(git push *)', reason: 'CI pushes' }, 'read(.env*)'] }

test.for(HOSTS)('the tab tells why each call ran, and Revoke brings the card back, on dsh %s', async host => {
  const { web, session } = await startInWorkspace({ host, config })
  const browser = await Browser.open(web, session)
  const { page } = browser
  await browser.send('Set up the docs', [
    bash('ls -la'),
    read('.env'),
    bash('touch guide.md'),
    bash('touch api.md'),
    bash('git init -q'),
    bash('git push origin main'),
  ])
  await browser.answer('Allow for this session')
  await browser.answer('Allow in this workspace')
  await session.event(event => event.type === 'turn/end')

  await browser.openTab()
  await texts(browser.grants).toEqual([
    like(/This session.*used 2 times in this session/),
    like(/^bash\(git init \*\) Allows .*This workspace.*used once in this session/),
  ])
  await texts(browser.lines).toEqual([
    like(/^Denied.*git push origin mainRule bash\(git push \*\)“CI pushes”from web\/cordis\.patch\.yml/),
    like(/^Allowed.*git init -qYour answer/),
    like(/^Grantedbash\(git init \*\)This workspace/),
    like(/^Allowed.*touch api.mdGrant .*This session/),
    like(/^Allowed.*touch guide.mdYour answer/),
    like(/^Granted.*This session/),
    like(/^Denied.*\.env.*Rule read\(\.env\*\)/),
    like(/^Allowed.*ls -laIt only reads/),
  ])
  await texts(page.locator('.gl-files code')).toEqual(['guide.md', 'api.md'])

  await page.getByText('Rules in force').click()
  await texts(page.locator('.gl-rules h3')).toEqual([like(/profiles\/web\/cordis\.patch\.yml$/)])
  await texts(page.locator('.gl-rules li')).toEqual(['Denybash(git push *)read(.env*)', like(/^Ask.*Every change/)])

  await page.getByRole('button', { name: 'used 2 times' }).click()
  await texts(browser.lines).toEqual([like(/api.md/), like(/guide.md/)])
  await browser.openTab('Chat')
  await browser.openTab()
  await texts(browser.lines).toEqual([like(/api.md/), like(/guide.md/)])
  await browser.search.clear()
  await page.getByRole('button', { name: /^All \d/ }).click()

  await browser.grants.first().getByRole('button', { name: 'Revoke' }).dblclick({ delay: 100 })
  await texts(browser.grants).toEqual([like(/git init/)])
  await texts(browser.lines.first()).toEqual([like(/^Revoked.*This session/)])

  await browser.send('Once more', [bash('touch blog.md')])
  await texts(browser.lines.first()).toEqual([like(/^Waiting.*touch blog.md/)])
  await browser.answer('Deny')
  await texts(browser.lines.first()).toEqual([like(/^Denied.*touch blog.mdYour answer/)])
  await texts(page.locator('.gl-turn h3')).toEqual(['Turn 2', 'Turn 1'])
  expect(browser.errors).toEqual([])
})

test('the meter follows the budget and the config, and a config that is not in force is announced', async () => {
  const { dsh, web, session } = await startInWorkspace({ config: { hardLimit: 3 } })
  await session.run('Write one', [write('a')])
  const browser = await Browser.open(web, session)
  await texts(browser.meter).toEqual(['Changes 1/3'])
  await browser.openTab()

  for (const [answer, shown, line] of [
    ['Allow 3 more', 'Changes 3/6', /3 more changes allowed/],
    ['Allow the rest of this turn', 'Changes 3 · limit lifted', /The limit is lifted/],
    ['Stop', 'Changes 2/3 · stopped', /Changes are stopped/],
  ] as const) {
    await session.send(`Write three, then ${answer}`, [
      write(`${answer} 1`),
      write(`${answer} 2`),
      write(`${answer} 3`),
    ])
    await (await session.card()).answer(answer)
    await session.finished()
    await texts(browser.meter).toEqual([shown])
    await texts(browser.lines.nth(1)).toEqual([like(line)])
  }
  await session.run('Only talk')
  await texts(browser.meter).toEqual([])

  await session.run('Write another', [write('b')])
  dsh.configure({ config: { hardLimit: 40 }, patch: [WELCOMED] })
  await texts(browser.meter).toEqual(['Changes 1/40'])

  dsh.configure({ config: { hardLimt: 5 }, patch: [WELCOMED] })
  await texts(browser.alerts).toEqual([like(/not in force.*hardLimt/s)])
  await browser.openTab('Chat')
  await texts(browser.alerts).toEqual([like(/not in force.*hardLimt/s)])
  await texts(browser.meter).toEqual(['Changes 1/40'])

  await web.restart()
  await browser.reopen(session)
  await browser.openTab()
  await texts(browser.alerts).toEqual([like(/denies every call.*hardLimt/s)])

  dsh.configure({ config: { locale: 'zh' }, patch: [WELCOMED] })
  await texts(browser.meter).toEqual(['改动 1/15'])
  await texts(browser.page.getByRole('tab', { selected: true })).toEqual(['账本'])
  await texts(browser.decisions.first()).toEqual([like(/^允许write b/)])
  await texts(browser.alerts).toEqual([])
})

test('the open tab follows another process, outlasts a broken journal and a restart, and logs nothing', async () => {
  const { dsh, web, session } = await startInWorkspace({ config })
  await session.command('/grants allow bash(mkdir *)')
  await session.run('Make one', [bash('mkdir a')])
  const browser = await Browser.open(web, session)
  await browser.openTab()
  await texts(browser.grants).toEqual([like(/mkdir/)])
  const logged = (await session.log()).length

  const other = await dsh.web()
  await (await other.session()).command('/grants allow bash(touch *) --workspace')
  await other.stop()
  await texts(browser.grants).toEqual([like(/mkdir/), like(/touch.*not used in this session/)])

  const journal = join(dsh.home, 'grant-ledger', readdirSync(join(dsh.home, 'grant-ledger'))[0]!)
  appendFileSync(journal, 'not an entry\n')
  await texts(browser.alerts).toEqual([like(/it is not JSON.*suspended: 1/)])
  rmSync(journal)
  mkdirSync(journal)
  await texts(browser.alerts).toEqual([like(/^This workspace's grants can't be read/)])
  await texts(browser.grants).toEqual([like(/mkdir/)])
  await texts(browser.decisions).toEqual([like(/mkdir a/)])
  rmSync(journal, { recursive: true })
  await texts(browser.alerts).toEqual([])
  expect(await session.log()).toHaveLength(logged)

  await web.stop()
  await browser.page.getByRole('button', { name: 'Revoke' }).click()
  await texts(browser.alerts).toEqual([like(/^The ledger can't be read/), like(/^Revoking failed/)])
  await texts(browser.grants).toEqual([like(/Revoking failed/)])
  await web.start()
  await browser.reopen(session)
  await browser.openTab()
  await texts(browser.grants).toEqual([like(/mkdir.*used once/)])
  await texts(browser.meter).toEqual(['Changes 1/15'])
  await browser.page.getByRole('button', { name: 'Revoke' }).click()
  await texts(browser.grants).toEqual([])
})

test("the timeline can be filtered, searched and paged, and a call's text stays text", async () => {
  const markup = '<img src=x onerror="alert(1)"> **bold**'
  const { dsh, web, session } = await startInWorkspace({ config: { deny: config.deny } })
  execSync('git init -q', { cwd: dsh.workspace })
  writeFileSync(join(dsh.workspace, 'notes'), 'The only copy.')
  await session.command("/grants allow bash(rm '<b>\u202egnp.exe</b>')")
  const pushes = Array.from({ length: 60 }, (_, index) => bash(`git push origin branch-${index}`))
  await session.send('Work', [pushes, bash(`echo '${markup}'`), bash('touch a'), bash('rm notes')])
  await (await session.card()).answer('Allow once')
  await session.finished()
  const browser = await Browser.open(web, session)
  const { page } = browser
  await browser.openTab()

  await texts(browser.decisions.nth(2)).toEqual([expect.stringContaining(markup)])
  await texts(browser.grants).toEqual([expect.stringContaining(String.raw`<b>\u202egnp.exe</b>`)])
  expect(await page.locator('.gl-tab').locator('img, b, strong').count()).toBe(0)

  await page.getByRole('button', { name: 'Older' }).click()
  await texts(browser.lines).toHaveLength(14)
  expect(await browser.isInView(browser.search)).toBe(true)

  for (const [filter, calls] of [
    ['Allowed 3', [/rm notes/, /touch a/, /echo/]],
    ['Asked 1', [/rm notes/]],
    ['Counted 2', [/rm notes/, /touch a/]],
    ['Work at stake 1', [/rm notesWork at stake .*notes/]],
  ] as const) {
    await page.getByRole('button', { name: filter }).click()
    await texts(browser.lines).toEqual(calls.map(like))
  }
  await page.getByRole('button', { name: 'Denied 60' }).click()
  await browser.search.fill('ci PUSHES branch-17')
  await texts(browser.lines).toEqual([like(/branch-17/)])
  await browser.search.fill('no such call')
  await page.getByText('Nothing matches.').waitFor()
})

test.for(HOSTS)("the tab suits a phone, the keyboard, and dsh's theme and language, on dsh %s", async host => {
  const { web, session } = await startInWorkspace({ host })
  for (let index = 0; index < 14; index++) await session.command(`/grants allow bash(tool-${index} *)`)
  await session.command('/grants allow bash(touch *)')
  await session.run('Work', [write('说明.md'), bash('git status')])
  const browser = await Browser.open(web, session, { ...PHONE, viewport: { width: 360, height: 664 }, locale: 'zh-CN' })
  const { page } = browser
  await browser.openTab('账本')
  await texts(browser.meter).toEqual(['改动 1/15'])

  const call = await browser.decisions.first().locator('> div').boundingBox()
  expect(call!.width).toBeGreaterThan(250)
  const meter = (await browser.meter.boundingBox())!
  for (const icon of await page.locator('[data-composer-seat] svg:visible').all()) {
    const { x, y, width, height } = (await icon.boundingBox())!
    const overlaps =
      x < meter.x + meter.width && x + width > meter.x && y < meter.y + meter.height && y + height > meter.y
    expect(overlaps).toBe(false)
  }

  for (const revoke of await page.getByRole('button', { name: /^撤销/ }).all()) {
    await browser.tabTo(revoke)
    await eventually(() => browser.isInView(revoke)).toBe(true)
  }
  await page.keyboard.press('Enter')
  await texts(browser.grants).toHaveLength(14)
  await texts(page.locator(':focus')).toEqual(['授权'])

  const redOfText = () => browser.grants.first().evaluate(row => Number(/\d+/.exec(getComputedStyle(row).color)))
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    await eventually(async () => (await redOfText()) > 127).toBe(colorScheme === 'dark')
  }
})

test.for(HOSTS)('a filter just above the composer brings its lines into view, on dsh %s', async host => {
  const { web, session } = await startInWorkspace({ host })
  await session.run('Work', [bash('ls'), write('a')])
  const browser = await Browser.open(web, session, { viewport: { width: 1280, height: 480 } })
  await browser.openTab()
  await browser.page.getByRole('button', { name: 'Counted 1' }).press('Enter')
  await texts(browser.lines).toEqual([like(/write a/)])
  await eventually(() => browser.isInView(browser.lines)).toBe(true)
})

test("the tab follows the repository's policy, and says in which folder a call ran", async () => {
  const { dsh, web, session } = await startInWorkspace()
  execSync('git init -q && mkdir .dsh api', { cwd: dsh.workspace })
  await session.run('Work', [call('working_directory', { cd: 'api' }), write('a')])
  const browser = await Browser.open(web, session)
  const rules = browser.page.locator('.gl-rules > div')
  await browser.openTab()
  await texts(browser.decisions.first()).toEqual([like(/write a.*in \S*api/)])
  await texts(browser.page.locator('.gl-files code')).toEqual(['api/a'])
  await browser.page.getByText('Rules in force').click()
  await texts(rules).toEqual([like(/^Defaults.*AskWork at stake/)])

  const policy = join(dsh.workspace, '.dsh/grants.yml')
  writeFileSync(policy, 'deny: [bash(git push *)]\nallow: [bash(make *)]\n')
  await texts(rules.last()).toEqual([like(/grants\.ymlDenybash\(git push \*\)Allowbash\(make \*\)Not in force until/)])
  await session.command('/grants trust')
  await texts(rules.last()).toEqual([like(/Allowbash\(make \*\)$/)])
  await texts(browser.lines.first()).toEqual([like(/^Trusted.*grants\.yml/)])

  writeFileSync(policy, 'deny: [bash(git push *)\n')
  await texts(browser.alerts).toEqual([like(/^The repository's policy can't be read.*grants\.yml: line \d/)])
})
