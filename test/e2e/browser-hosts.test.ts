import { Context } from '@deepseek-ai/cordis'
import { expect, test } from 'vitest'
import { findApi } from '../../src/client/api.ts'
import { serveClient } from '../../src/host/web.ts'
import { Browser, startInWorkspace } from '../driver/browser.ts'
import { write } from '../driver/vitest.ts'

// Only one dsh installs here, so a host that lacks something is played by renaming that thing in our own bundle.
test.each([
  { lacks: 'a shared module', name: 'react/jsx-runtime', tabs: 0, meters: 0 },
  { lacks: 'a service', name: '"connection"', tabs: 0, meters: 0 },
  { lacks: "a service's method", name: 'locale.bind', tabs: 0, meters: 0 },
  { lacks: 'the slot for tabs', name: 'conversation.view', tabs: 0, meters: 1 },
  { lacks: 'the slot by the composer', name: 'conversation.composer.dock', tabs: 1, meters: 0 },
  { lacks: 'projections in the browser', name: 'useProjection', tabs: 1, meters: 0 },
  { lacks: 'our endpoints', name: 'grant-ledger.hello', tabs: 0, meters: 1 },
])('the page works on a host that lacks $lacks', async ({ name, tabs, meters }) => {
  const { web, session } = await startInWorkspace()
  await session.run('Write', [write('a')])
  const browser = await Browser.launch(web)
  const { page } = browser
  let renamed = false
  await page.route('**/plugins/dsh-grant-ledger/client.js*', async route => {
    const response = await route.fetch()
    const bundle = await response.text()
    renamed = bundle.includes(name)
    await route.fulfill({ response, body: bundle.replaceAll(name, name.replace(/\w+(?="?$)/, '$&Missing')) })
  })
  await browser.show(session)

  await browser.send('Write again', [write('b'), 'The page still works.'])
  await page.getByText('The page still works.').waitFor()
  expect(renamed).toBe(true)
  expect(await page.getByRole('tab', { name: 'Ledger' }).count()).toBe(tabs)
  expect(await browser.meter.count()).toBe(meters)
  expect(browser.errors).toEqual([])
})

test('where dsh offers routes under /api, the endpoints are served and found there', async () => {
  type Route = { path: string; fetch(request: Request): Promise<Response> }
  const routes = new Map<string, Route>()
  const ctx = new Context()
  ctx.provide('connection', { fetch: { register: (route: Route) => routes.set(route.path, route) } })
  serveClient(
    ctx,
    new Map([
      ['grant-ledger.hello', async () => true],
      ['grant-ledger.revoke', () => Promise.reject(new Error('the disk is full'))],
    ]),
  )
  await expect.poll(() => routes.size).toBe(2)

  const api = await findApi({
    async call(channel, method, payload) {
      const body = JSON.stringify({ type: 'client-request', rpcId: 'one', method, payload })
      const request = new Request('http://127.0.0.1', { method: 'POST', body })
      const response = await routes.get(`${channel}/${method}`)!.fetch(request)
      const { result, ...envelope } = await response.json()
      expect(envelope).toEqual({ type: 'server-response', rpcId: 'one' })
      return result
    },
  })
  await expect(api?.('grant-ledger.revoke', { sessionId: 's', id: 'g' })).rejects.toThrow('the disk is full')
})

test('the endpoints refuse a page of another origin, and name what is wrong with a request', async () => {
  const { web, session } = await startInWorkspace()
  const method = 'grant-ledger.view'
  const post = (request: object, origin = web.url) =>
    fetch(`${web.url}/grant-ledger/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', origin },
      body: JSON.stringify({
        type: 'client-request',
        rpcId: 'one',
        method,
        payload: { sessionId: session.id, filter: 'all', search: '', ...request },
      }),
    })
  const resultOf = async (request: object) => (await (await post(request)).json()).result

  expect(await resultOf({})).toMatchObject({ ok: true, value: { grants: [] } })
  expect((await post({}, 'http://elsewhere.invalid')).status).toBe(403)
  expect((await resultOf({ sessionId: 'missing' })).error.message).toBe('session "missing" was not found')
  expect((await resultOf({ filter: 'odd' })).error.message).toContain('filter')
})
