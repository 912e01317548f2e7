import { expect, test } from 'vitest'
import { Browser, startInWorkspace } from '../driver/browser.ts'
import { bash } from '../driver/vitest.ts'

const TURNS = 100
const CALLS_PER_TURN = 100

test('the tab shows 10,000 decisions a page at a time', { timeout: 600_000 }, async ({ annotate }) => {
  // Denied calls start no shell, which makes the session quick to fill.
  const { web, session } = await startInWorkspace({ config: { deny: ['bash(git push *)'] } })
  for (let turn = 0; turn < TURNS; turn++) {
    const branches = Array.from({ length: CALLS_PER_TURN }, (_, index) => `branch-${turn * CALLS_PER_TURN + index}-x`)
    await session.run(`Push batch ${turn}.`, [branches.map(branch => bash(`git push origin ${branch}`))])
  }
  await web.stop()
  await web.start()
  const browser = await Browser.open(web, session)
  const { page } = browser
  await page
    .getByText(`Push batch ${TURNS - 1}.`)
    .last()
    .waitFor()

  const timings: Record<string, number> = {}
  const time = async (name: string, act: () => Promise<void>, firstRow: string) => {
    const start = performance.now()
    await act()
    await page.waitForFunction(text => document.querySelector('.gl-decision')?.textContent?.includes(text), firstRow)
    timings[name] = Math.round(performance.now() - start)
  }
  const click = (name: string) => () => page.locator('.gl-pages').getByText(name).click()
  await time('open', () => page.locator('[role=tab]', { hasText: 'Ledger' }).dispatchEvent('click'), 'branch-9999-x')
  expect(await browser.decisions.count()).toBe(50)
  await time('older', click('Older'), 'branch-9949-x')
  await browser.screenshot('ledger-paged')

  await session.run('One more', [bash('git push origin newest')])
  await page.getByText('52–101 of 10001').waitFor()
  await time('newer', click('Newer'), 'branch-9999-x')
  await time('search', () => page.locator('.gl-filters input').fill('branch-17-x'), 'branch-17-x')
  expect(await browser.decisions.count()).toBe(1)

  await browser.openTab('Chat')
  await expect
    .poll(() =>
      page.getByText('One more').evaluate(message => {
        const { top, bottom } = message.getBoundingClientRect()
        return top > 0 && bottom < innerHeight
      }),
    )
    .toBe(true)

  const polls = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(entry => entry.name.endsWith('grant-ledger.view'))
      .map(entry => Math.round(entry.duration)),
  )
  await annotate(`milliseconds until shown: ${JSON.stringify(timings)}; each request: ${polls.join(', ')}`)
})
