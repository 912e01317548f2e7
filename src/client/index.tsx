import type { ComponentType, ReactNode } from 'react'
import type { Locale } from '../messages/index.ts'
import { TAB_WORDS } from '../messages/tab.ts'
import { apiOn } from './api.ts'
import { openSession, type ClientContext, type SlotProps } from './dsh.ts'
import { Feed } from './feed.ts'
import { Meter, SubagentStatus } from './meter.tsx'
import { keepAnswers, Notices } from './notices.tsx'
import { PageContext } from './page.ts'
import { mountSettings } from './settings/index.tsx'
import { STYLES } from './styles.ts'
import { Tab } from './tab.tsx'
import { flagTitle } from './title.ts'

const ID = 'grant-ledger'

/** dsh shows no page at all while a plugin has failed or waits for a service, so both are kept in a child scope. */
export function apply(ctx: ClientContext): void {
  ctx.inject(['slots', 'locale', 'connection'], mount)
}

function mount(ctx: ClientContext): void {
  const api = apiOn(ctx.connection.rpc)
  const feed = new Feed()
  ctx.effect(() => followLocale(ctx, feed))
  ctx.effect(() => feed.followWhileVisible(api))
  ctx.effect(addStyles)
  const t = ctx.locale.bind(ID)
  const localeNow = (): Locale => t('locale') as Locale
  const open = (id: string): void => openSession(ctx, id)

  const fill = (name: string, Content: ComponentType<SlotProps>, label?: () => string): void => {
    const Entry = (props: SlotProps): ReactNode => {
      const locale = localeNow()
      const page = { api, feed, locale, words: TAB_WORDS[locale], sessionId: props.sessionId, openSession: open }
      return (
        <PageContext.Provider value={page} key={props.sessionId}>
          <Content {...props} />
        </PageContext.Provider>
      )
    }
    ctx.slots.inject(name, () => ctx.slots.register({ name, id: ID, order: 50, locale: ID, label }, Entry))
  }
  fill('conversation.view', Tab, () => TAB_WORDS[localeNow()].tab)
  fill('conversation.composer.dock', Meter)
  fill('conversation.session.header.utilities', SubagentStatus)
  fill('conversation.input.dock', Notices)
  mountSettings(ctx, ID)
  keepAnswers(ctx)
  flagTitle(ctx, () => TAB_WORDS[localeNow()].waiting.title)
}

/** We speak Chinese where dsh or our config does. dsh draws our parts anew when this dictionary changes. */
function followLocale({ locale }: ClientContext, feed: Feed): () => void {
  const register = (configured: Locale): (() => void) =>
    locale.register(ID, { en: { locale: configured }, zh: { locale: 'zh' } })
  let configured: Locale = 'en'
  let unregister = register(configured)
  const unsubscribe = feed.subscribe(() => {
    if (!feed.pulse || feed.pulse.locale === configured) return
    configured = feed.pulse.locale
    unregister()
    unregister = register(configured)
  })
  return () => {
    unsubscribe()
    unregister()
  }
}

function addStyles(): () => void {
  const element = document.head.appendChild(document.createElement('style'))
  element.textContent = STYLES
  return () => element.remove()
}
