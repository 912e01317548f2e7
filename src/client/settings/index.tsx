import type { ReactNode } from 'react'
import type { SaveRequest, SettingsView } from '../../commands/settings.ts'
import type { Locale } from '../../messages/index.ts'
import type { ClientContext, SlotProps } from '../dsh.ts'
import { SettingsForm } from './form.tsx'

/** Puts the settings on the plugin's entry of the Plugins page, if this dsh has one. */
export function mountSettings({ slots, connection }: ClientContext, id: string): void {
  const call = async (endpoint: string, request: object): Promise<SettingsView> => {
    const result = await connection.rpc.call('/api', endpoint, request)
    if (!result.ok) throw new Error(result.error.message)
    return result.value as SettingsView
  }
  const load = (): Promise<SettingsView> => call('grant-ledger.settings', {})
  const save = (request: SaveRequest): Promise<SettingsView> => call('grant-ledger.saveSettings', request)
  const Entry = ({ t }: SlotProps): ReactNode => <SettingsForm locale={t('locale') as Locale} load={load} save={save} />
  const entry = { name: 'plugins.bundle.config', key: 'dsh-grant-ledger', id, order: 0, locale: id }
  slots.inject(entry.name, () => slots.register(entry, Entry))
}
