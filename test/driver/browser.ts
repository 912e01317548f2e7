import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium, type BrowserContextOptions, type Locator, type Page } from 'playwright-core'
import { onTestFinished } from 'vitest'
import type { Script } from './model.ts'
import { Session } from './session.ts'
import { createDsh, type DshOptions } from './vitest.ts'
import type { Web } from './web.ts'

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome']
const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update']

function findChromium(): string {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap(folder => PROGRAMS.map(name => join(folder, name)))
  const found = process.env.CHROMIUM ?? onPath.find(existsSync)
  if (!found) throw new Error('Chromium is not on the PATH: install it, or set CHROMIUM to its path')
  return found
}

/** A running `dsh web` with a new session in a named workspace, and the first-run notice dismissed. */
export async function startInWorkspace(options?: DshOptions) {
  const dsh = await createDsh(options)
  const web = await dsh.web()
  const request = <Value>(method: string, payload: object) => web.connection.request<Value>(method, payload)
  await request('settings.update', { ns: 'ui-onboarding', patch: { welcomeNoticeVersion: '2026-08-13.1' } })
  const created = await request<{ workspace: { workspaceId: string } }>('workspace.create', { path: dsh.workspace })
  const { workspaceId } = created.workspace
  const { sessionId } = await request<{ sessionId: string }>('session.create', { workspaceId })
  return { dsh, web, session: new Session(web, sessionId) }
}

/** A session of `dsh web` in real Chromium, which closes when the test ends. */
export class Browser {
  readonly page: Page
  /** What the page's scripts threw. */
  readonly errors: Error[] = []
  readonly #web: Web

  private constructor(page: Page, web: Web) {
    this.page = page
    this.#web = web
    page.on('pageerror', error => this.errors.push(error))
  }

  static async launch(web: Web, options: BrowserContextOptions = {}): Promise<Browser> {
    const program = await chromium.launch({ executablePath: findChromium(), args: QUIET })
    const page = await program.newPage({ viewport: { width: 1180, height: 900 }, locale: 'en', ...options })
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
    await this.page.addInitScript(sessionId => {
      localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId }))
    }, id)
    await this.page.goto(this.#web.url)
  }

  get card(): Locator {
    return this.page.locator('[data-question-key]')
  }

  get meter(): Locator {
    return this.page.locator('.gl-meter')
  }

  get alerts(): Locator {
    return this.page.locator('.gl-alert')
  }

  get grants(): Locator {
    return this.page.locator('.gl-grant')
  }

  get decisions(): Locator {
    return this.page.locator('.gl-decision')
  }

  /** Types a message, which the model answers with `script`. */
  async send(text: string, script: Script = []): Promise<void> {
    this.#web.model.on(text, script)
    await this.page.locator('textarea:enabled').fill(text)
    await this.page.keyboard.press('Enter')
  }

  async answer(option: string): Promise<void> {
    const key = await this.card.getAttribute('data-question-key')
    await this.card.getByRole('radio', { name: option }).click()
    await this.card.getByRole('button', { name: /^(Submit|提交)$/ }).click()
    await this.page.locator(`[data-question-key="${key}"]`).waitFor({ state: 'detached' })
  }

  async openTab(name = 'Ledger'): Promise<void> {
    await this.page.getByRole('tab', { name }).click()
  }

  /** Saves a picture of the page, if SCREENSHOTS names a folder. */
  async screenshot(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), animations: 'disabled' })
  }
}
