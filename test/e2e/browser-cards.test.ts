import { expect, test } from 'vitest'
import { Browser, startInWorkspace } from '../driver/browser.ts'
import { bash } from '../driver/vitest.ts'

const command = [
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

test.each([
  { card: 'permission', config: { askFor: 'changes' }, allow: 'Allow once' },
  { card: 'budget', config: { hardLimit: 1 }, allow: 'Allow the rest of this turn' },
])('the $card card shows a command full of Markdown and HTML as plain text', async ({ card, config, allow }) => {
  const { dsh, web, session } = await startInWorkspace({ config })
  const browser = await Browser.open(web, session)
  await browser.send('Write the notes', [bash(command, { description: 'Write **the** <b>notes</b>' })])
  await browser.card.waitFor()
  await browser.screenshot(`card-${card}`)

  expect(await browser.card.locator('pre').allTextContents()).toContain(command)
  expect(await browser.card.textContent()).toContain('Write **the** <b>notes</b>')
  expect(await browser.card.locator('h1, a, img, script, table, strong, b, .katex').count()).toBe(0)

  await browser.card.getByRole('radio', { name: allow }).scrollIntoViewIfNeeded()
  await browser.screenshot(`card-${card}-options`)
  await browser.answer(allow)
  await session.event(event => event.type === 'turn/end')
  expect(dsh.file('the-last-line')).toBe('')
  expect(await browser.page.title()).not.toBe('ran')
})

test("a one-line command's card shows every option without scrolling", async () => {
  const { web, session } = await startInWorkspace({ config: { askFor: 'changes' } })
  const browser = await Browser.open(web, session, { viewport: { width: 1180, height: 800 } })
  await browser.send('Make a folder', [bash('mkdir -p docs/guide')])
  const deny = await browser.card.getByRole('radio', { name: 'Deny' }).boundingBox()
  const body = await browser.card.locator('[data-question-scroll]').boundingBox()
  await browser.screenshot('card-short')
  expect(deny!.y + deny!.height).toBeLessThanOrEqual(body!.y + body!.height)
})
