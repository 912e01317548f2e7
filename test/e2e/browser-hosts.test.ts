import { expect, test } from 'vitest'
import { Browser, eventually, like, startInWorkspace, texts } from '../driver/browser.ts'
import { HOSTS, write } from '../driver/vitest.ts'

// A later dsh that lacks something is played by renaming that thing in our own bundle.
const LACKS = [
  { name: 'require("react/jsx-runtime")', renamed: 'require("missing")', tabs: 0, meters: 0 },
  { name: '"connection"', renamed: '"missing"', tabs: 0, meters: 0 },
  { name: 'locale.bind', renamed: 'locale.missing', tabs: 0, meters: 0 },
  { name: '"conversation.view"', renamed: '"missing"', tabs: 0, meters: 1 },
  { name: 'useSession', renamed: 'useMissing', tabs: 1, meters: 0 },
]

test("dsh's page works on a host that lacks a module, a service, a method, a slot or a hook of ours", async () => {
  const { web, session } = await startInWorkspace()
  await session.run('Write', [write('a'), 'The page still works.'])
  const browser = await Browser.launch(web)
  const { page } = browser
  for (const { name, renamed, tabs, meters } of LACKS) {
    let wasRenamed = false
    await page.route(/dsh-grant-ledger/, async route => {
      const response = await route.fetch()
      // dsh joins the plugins' bundles into one.
      const modules = (await response.text()).split(/(?=window\.__ModuleLoader__\.load)/)
      const ours = modules.findIndex(text => text.includes('gl-meter'))
      wasRenamed ||= modules[ours]!.includes(name)
      await route.fulfill({ response, body: modules.with(ours, modules[ours]!.replaceAll(name, renamed)).join('') })
    })
    await browser.show(session)
    await page.getByText('The page still works.').waitFor()
    expect(wasRenamed, name).toBe(true)
    await eventually(() => page.getByRole('tab', { name: 'Ledger' }).count()).toBe(tabs)
    await eventually(() => browser.meter.count()).toBe(meters)
    await page.unrouteAll()
  }
  expect(browser.errors).toEqual([])
})

test('the page says why, where the gate cannot run on this dsh', async () => {
  const ignoreGuards = `export const inject = ['tools']
    export function apply(ctx) {
      Object.getPrototypeOf(ctx.tools).guard = () => () => {}
      ctx.provide('first', true)
    }`
  const first = { id: 'first', name: `data:text/javascript,${encodeURIComponent(ignoreGuards)}` }
  const patch = [{ insert: [first] }, { id: 'grant-ledger', inject: ['first'] }]
  const { web, session } = await startInWorkspace({ patch })
  await session.run('Hello')
  const browser = await Browser.open(web, session)
  const denial = like(/can't work on dsh .*denies every call/)
  await texts(browser.alerts).toEqual([denial])
  await browser.openTab()
  await texts(browser.alerts).toEqual([denial, like(/the gate is not running/)])
})

test.for(HOSTS)(
  'the tab outlasts first requests that hang or fail, and a bad one is refused, on dsh %s',
  async host => {
    const { web, session } = await startInWorkspace({ host })
    await session.run('Write', [write('a')])
    const browser = await Browser.launch(web)
    const { page } = browser
    const failure = Promise.withResolvers<void>()
    await page.route(/grant-ledger\.\w+$/, route => failure.promise.then(() => route.abort()))
    await browser.show(session)
    await browser.openTab()
    await texts(page.locator('.gl-tab')).toEqual([like(/Reading the ledger|can't be read/)])
    failure.resolve()
    await texts(browser.alerts).toEqual([like(/^The ledger can't be read/)])
    await page.unrouteAll({ behavior: 'ignoreErrors' })
    await texts(browser.decisions).toEqual([like(/write a/)])
    await texts(browser.alerts).toEqual([])

    const method = 'grant-ledger.view'
    const post = (request: object, origin = web.url) => {
      const payload = { sessionId: session.id, locale: 'en', filter: 'all', search: '', ...request }
      return fetch(`${web.url}/${host === '0.1' ? 'grant-ledger' : 'api'}/${method}`, {
        method: 'POST',
        headers: { ...web.connection.headers, 'content-type': 'application/json', origin },
        body: JSON.stringify({ type: 'client-request', rpcId: 'one', method, payload }),
      })
    }
    const resultOf = async (request: object) => (await (await post(request)).json()).result
    expect(await resultOf({})).toMatchObject({ ok: true })
    expect((await post({}, 'http://elsewhere.invalid')).status).toBe(403)
    expect((await resultOf({ sessionId: 'missing' })).error.message).toBe('session "missing" was not found')
    expect((await resultOf({ filter: 'odd' })).error.message).toContain('filter')
  },
)
