import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium, type BrowserContextOptions, type Locator, type Page } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import type { Script } from './model.ts'
import type { Session } from './session.ts'
import { createDsh, type DshOptions } from './vitest.ts'
import type { Web } from './web.ts'

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome']
const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update']
/** Only a failing test waits this long. */
const PATIENCE_MS = 90_000

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true }

/** The patch row that dismisses dsh 0.2's first-run notice. `dsh.configure` must be given it again. */
export const WELCOMED = { id: 'ui-settings-general', config: { welcomeNoticeVersion: '2026-09-28.1' } }

/** Checks a value again until it is as expected. */
export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS })
export const texts = (elements: Locator) => eventually(() => elements.allTextContents())
export const like = (pattern: RegExp) => expect.stringMatching(pattern)

export function launchChromium() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap(folder => PROGRAMS.map(name => join(folder, name)))
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync)
  if (!executablePath) throw new Error('Chromium is not on the PATH: install it, or set CHROMIUM to its path')
  return chromium.launch({ executablePath, args: QUIET, ignoreDefaultArgs: ['--hide-scrollbars'] })
}

/** A running `dsh web` with a new session in a named workspace, and the first-run notice dismissed. */
export async function startInWorkspace({ patch = [], ...options }: DshOptions = {}) {
  const isOld = options.host === '0.1'
  const dsh = await createDsh({ profiles: ['web'], ...options, patch: isOld ? patch : [WELCOMED, ...patch] })
  const web = await dsh.web()
  if (isOld) {
    const welcomed = { ns: 'ui-onboarding', patch: { welcomeNoticeVersion: '2026-08-13.1' } }
    await web.connection.request('settings.update', welcomed)
  }
  return { dsh, web, session: await web.session({ workspaceId: await web.workspace() }) }
}

/** A session of `dsh web` in real Chromium, which closes when the test ends. */
export class Browser {
  readonly page: Page
  /** What the page's scripts threw. */
  readonly errors: Error[] = []
  readonly #web: Web

  constructor(page: Page, web: Web) {
    this.page = page
    this.#web = web
    page.setDefaultTimeout(PATIENCE_MS)
    page.on('pageerror', error => this.errors.push(error))
  }

  static async launch(web: Web, options: BrowserContextOptions = {}): Promise<Browser> {
    const program = await launchChromium()
    const page = await program.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en', ...options })
    const browser = new Browser(page, web)
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail') await browser.screenshot(`failed-${task.id}`).catch(() => {})
      await program.close()
    })
    return browser
  }

  static async open(web: Web, session: Session, options?: BrowserContextOptions): Promise<Browser> {
    const browser = await Browser.launch(web, options)
    await browser.show(session)
    return browser
  }

  async show({ id }: Pick<Session, 'id'>): Promise<void> {
    await using _selection = await this.page.addInitScript(sessionId => {
      localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId }))
    }, id)
    await this.page.goto(this.#web.loginUrl)
  }

  /** After a restart dsh 0.2 may list a stored session as blank, and open a new one instead. A command loads it. */
  async reopen(session: Session): Promise<void> {
    await this.#web.connection.command(session.id, '/grants')
    await this.show(session)
  }

  get composer(): Locator {
    return this.page.locator('[data-composer-seat]').locator('textarea:enabled, [contenteditable=true]').first()
  }

  get card(): Locator {
    return this.page.locator('[data-question-key]')
  }

  get meter(): Locator {
    return this.page.locator('.gl-meter')
  }

  get alerts(): Locator {
    return this.page.locator('.gl-alert:visible')
  }

  get grants(): Locator {
    return this.page.locator('.gl-grant')
  }

  /** Every line of the timeline, newest first. */
  get lines(): Locator {
    return this.page.locator('.gl-turn .gl-line')
  }

  get decisions(): Locator {
    return this.page.locator('.gl-decision')
  }

  get search(): Locator {
    return this.page.locator('.gl-filters input')
  }

  /** Types a message, which the model answers with `script`. */
  async send(text: string, script: Script = []): Promise<void> {
    this.#web.model.on(text, script)
    await this.composer.fill(text)
    await this.page.keyboard.press('Enter')
  }

  async answer(option: string, by: 'click' | 'tap' = 'click'): Promise<void> {
    const key = await this.card.getAttribute('data-question-key')
    await this.card.getByRole('radio', { name: option })[by]()
    await this.card.getByRole('button', { name: /^(Submit|提交)$/ })[by]()
    await this.page.locator(`[data-question-key="${key}"]`).waitFor({ state: 'detached' })
  }

  async openTab(name = 'Ledger'): Promise<void> {
    await this.page.getByRole('tab', { name }).click()
  }

  async openSubagent(label: string): Promise<void> {
    await this.page.locator('header button[aria-haspopup=tree]').first().click()
    await this.page.getByRole('treeitem', { name: label }).click()
    await this.page.locator('header nav').getByText(label).waitFor()
  }

  /** Whether all of an element can be seen and touched as the page stands, with no scrolling. */
  isInView(element: Locator): Promise<boolean> {
    return element.evaluate(target => {
      const { left, right, top, bottom } = target.getClientRects()[0]!
      const [x, y] = [(left + right) / 2, (top + bottom) / 2]
      const edges = [
        [left + 2, y],
        [right - 2, y],
        [x, top + 2],
        [x, bottom - 2],
      ] as const
      return edges.every(point => target.contains(document.elementFromPoint(...point)))
    })
  }

  /** Presses Tab until the element has the focus. */
  async tabTo(element: Locator, key = 'Tab'): Promise<void> {
    for (let presses = 0; presses < 80; presses++) {
      if (await element.evaluate(target => target === document.activeElement)) return
      await this.page.keyboard.press(key)
    }
    throw new Error(`the keyboard doesn't reach ${element}`)
  }

  /** Saves a picture of the page, if SCREENSHOTS names a folder. */
  async screenshot(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), animations: 'disabled' })
  }
}
