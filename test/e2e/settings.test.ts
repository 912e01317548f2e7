import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Browser, eventually, like, startInWorkspace, texts } from '../driver/browser.ts'
import { Program } from '../driver/vitest.ts'

async function openSettings({ page }) {
  await page.getByRole('button', { name: 'Plugins' }).click()
  await page.getByText('dsh-grant-ledger', { exact: true }).first().click()
}

test('the Plugins page shows the settings in force, and saves a change by keyboard as the file would take it', async () => {
  const { dsh, web, session } = await startInWorkspace({ config: { deny: ['read(.env*)'], hardLimit: 20 } })
  const file = join(dsh.home, 'profiles/web/cordis.patch.yml')
  const original = readFileSync(file, 'utf8')
  const deploy = new Program(dsh, 'deploy')
  const browser = await Browser.open(web, session)
  const { page } = browser
  const form = page.getByRole('form', { name: 'Settings of dsh-grant-ledger' })
  const [deny, save] = [form.getByLabel('Always deny'), form.getByRole('button', { name: 'Save' })]

  await openSettings(browser)
  await eventually(() => deny.inputValue()).toBe('read(.env*)')
  expect(await form.getByLabel('hardLimit').inputValue()).toBe('20')
  await browser.screenshot('settings')

  await browser.tabTo(deny)
  await page.keyboard.press('Control+End')
  await page.keyboard.type('\nbash(./deploy.sh *')
  await browser.tabTo(save)
  await page.keyboard.press('Enter')
  await texts(form.getByRole('alert')).toEqual([like(/^Nothing was saved\. deny\.1: /)])
  expect(await browser.isInView(form.getByRole('alert'))).toBe(true)
  expect(readFileSync(file, 'utf8')).toBe(original)
  await browser.screenshot('settings-refused')

  await deny.fill('read(.env*)\nbash(./deploy.sh *)')
  await save.press('Enter')
  await texts(form.getByRole('status')).toEqual(['Saved and in force.'])
  await session.run('Deploy', [deploy.call()])
  expect(deploy.runs).toEqual([])
  expect(readFileSync(file, 'utf8')).toContain('welcomeNoticeVersion')

  writeFileSync(file, readFileSync(file, 'utf8').replace('hardLimit', 'hardLimt'))
  await texts(form.getByRole('alert')).toEqual([like(/not in force.*line \d+: unknown key "hardLimt"/)])
  expect(await form.getByLabel('hardLimit').inputValue()).toBe('20')
  await browser.screenshot('settings-rejected')
  expect(browser.errors).toEqual([])
})

test('after a start with a bad config, the tab and the Plugins page say why calls are denied', async () => {
  const { web, session } = await startInWorkspace({ config: { denny: [] } })
  const why = /denies every call.*unknown key "denny"/
  await session.run('Hello', ['Hi.'])
  const browser = await Browser.open(web, session)

  await browser.openTab()
  await texts(browser.alerts).toContainEqual(like(why))
  await openSettings(browser)
  await texts(browser.page.locator('.gl-settings').getByRole('alert')).toEqual([like(why)])
  expect(await browser.page.getByLabel('Always deny').count()).toBe(0)
})
