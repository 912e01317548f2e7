import { findApi } from './api.ts'
import type { ClientContext } from './dsh.ts'
import { Meter } from './meter.tsx'
import { STYLES } from './styles.ts'
import { Tab } from './tab.tsx'
import { en, zh } from './words.ts'

const ID = 'grant-ledger'

/** dsh shows no page at all while a plugin has failed or waits for a service, so both are kept in a child scope. */
export function apply(ctx: ClientContext): void {
  ctx.inject(['slots', 'locale', 'connection'], mount)
}

async function mount(ctx: ClientContext): Promise<void> {
  const { slots, locale, connection } = ctx
  ctx.effect(addStyles)
  ctx.effect(() => locale.register(ID, { en, zh }))
  const t = locale.bind(ID)
  const entry = { id: ID, order: 50, locale: ID }

  const dock = { ...entry, name: 'conversation.composer.dock' }
  slots.inject(dock.name, () => slots.register(dock, Meter))

  const api = await findApi(connection.rpc)
  if (!api) return
  const view = { ...entry, name: 'conversation.view', label: () => t('tab') }
  slots.inject(view.name, () => slots.register({ ...view, inject: sessionId => ({ sessionId, api }) }, Tab))
}

function addStyles(): () => void {
  const element = document.head.appendChild(document.createElement('style'))
  element.textContent = STYLES
  return () => element.remove()
}
