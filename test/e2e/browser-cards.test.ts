import { expect, test } from 'vitest'
import { Browser, eventually, like, PHONE, startInWorkspace, texts } from '../driver/browser.ts'
import { bash, call, HOSTS } from '../driver/vitest.ts'

const script = [
  "cat > NOTES.md <<'END'",
  '# A heading, with **bold**, `code`, $x^2$ and [a link](http://127.0.0.1/link)',
  '```js',
  'console.log("inside a fence")',
  '```',
  '````',
  '<h1>HTML</h1> <img src="/picture" onerror="document.title = \'ran\'"> <script>document.title = \'ran\'</script>',
  '![picture](/picture)',
  '| a | table |',
  '| - | ----- |',
  `A long line: ${'word '.repeat(60)}end`,
  ...Array.from({ length: 20 }, (_, index) => `- item ${index + 1}`),
  'END',
  'touch the-last-line',
].join('\n')

async function expectAnswersInView(browser: Browser): Promise<void> {
  const options = await browser.card.getByRole('radio').all()
  expect(options.length).toBeGreaterThan(1)
  for (const part of [browser.card.getByRole('heading'), ...options, browser.card.locator('footer button').last()]) {
    await eventually(() => browser.isInView(part)).toBe(true)
  }
}

test.for(HOSTS)('a long card stays text, and can be answered by touch or by keyboard, on dsh %s', async host => {
  const { dsh, web, session } = await startInWorkspace({ host, config: { askFor: 'changes', hardLimit: 3 } })
  const browser = await Browser.open(web, session, PHONE)
  const { page, card } = browser
  const long = `mkdir -p ${'a-long-name/'.repeat(11)}`
  await browser.send('Write the notes', [
    bash(long),
    bash(script, { description: 'Write **the** <b>notes</b>' }),
    bash('mv NOTES.md README.md'),
  ])

  await texts(card).toEqual([expect.stringContaining(long)])
  await expectAnswersInView(browser)
  await browser.answer('Allow once', 'tap')

  await texts(card.locator('pre')).toContain(script)
  expect(await card.locator('h1, a, img, script, table, b, li, .katex').count()).toBe(0)
  await expectAnswersInView(browser)
  await page.setViewportSize({ width: 1280, height: 720 })
  await expectAnswersInView(browser)
  await browser.tabTo(card.getByRole('radio', { name: 'Allow once' }))
  await page.keyboard.press('Space')
  await page.keyboard.press('Enter')

  // This card has two questions, and so a pager beside Submit.
  await page.setViewportSize({ width: 360, height: 640 })
  await texts(card).toEqual([like(/mv NOTES.md/)])
  await expectAnswersInView(browser)
  await card.getByRole('radio', { name: 'Allow once' }).tap()
  await card.getByRole('radio', { name: 'Stop' }).waitFor()
  await expectAnswersInView(browser)
  await browser.answer('Allow 3 more', 'tap')
  await session.event(event => event.type === 'turn/end')
  expect(dsh.file('README.md')).toContain('<h1>HTML</h1>')
  expect(dsh.file('the-last-line')).toBe('')
  expect(await page.title()).not.toBe('ran')
})

test.for(HOSTS)("a phone shows names as they are, and all of a trust card's reasons, on dsh %s", async host => {
  const { dsh, web, session } = await startInWorkspace({ host, config: { askFor: 'changes' } })
  await dsh.commit({ '.dsh/grants.yml': 'allow: [bash(mkdir -p build/*), bash(make *), bash(npm run lint *)]' })
  const names = ['(shop)/[id].tsx', '[a](b) $x$.md', String.raw`\(y\) \[z\].md`]
  dsh.put(Object.fromEntries(names.map(name => [name, 'The only copy.'])))
  const browser = await Browser.open(web, session, PHONE)
  const { card } = browser
  await browser.send('Clean and build', [bash('git clean -fd'), bash('mkdir -p build/out')])

  for (const name of names) await texts(card).toEqual([expect.stringContaining(name.split('/')[0]!)])
  expect(await card.locator('a, .katex').count()).toBe(0)
  await browser.answer('Deny', 'tap')

  await texts(card).toEqual([like(/Trusting/)])
  await expectAnswersInView(browser)
  for (const code of await card.locator('code').all()) expect(await browser.isInView(code)).toBe(true)
})

test.for(HOSTS)('/grants answers in a new session, and a hidden page tells of a card, on dsh %s', async host => {
  const { web, session } = await startInWorkspace({ host, config: { askFor: 'changes' } })
  const browser = await Browser.open(web, session)
  const { page, card } = browser
  await browser.send('/grants allow bash(npm test *)')
  await texts(page.locator('.gl-answer')).toEqual([like(/bash\(npm test \*\)/)])

  // A headless browser never hides a page.
  const setHidden = (value: boolean) =>
    page.evaluate(hidden => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, value)
  const question = { id: 'permission', question: 'Which colour?', options: [{ label: 'Red' }, { label: 'Blue' }] }
  await setHidden(true)
  await session.send('Work', [bash('mkdir a'), call('ask_user_question', { questions: [question] })])
  await eventually(() => page.title()).toMatch(/^● A card is waiting — A scripted session/)
  await setHidden(false)
  expect(await page.title()).toMatch(/^A scripted session/)
  expect(await page.locator('.gl-answer').count()).toBe(0)

  const height = () => card.locator('> section').evaluate(section => getComputedStyle(section).maxHeight)
  expect(await height()).toBe('680px')
  await browser.answer('Allow once')
  await card.getByText('Which colour?').waitFor()
  expect(await height()).toBe('480px')
})
