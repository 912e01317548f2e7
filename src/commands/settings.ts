import type { Context } from '@deepseek-ai/cordis'
import * as z from 'zod'
import { settingsOf } from '../config.ts'
import { serveClient } from '../host/web.ts'
import { MESSAGES } from '../messages/index.ts'
import { messageOf } from '../mistake.ts'
import { saveFields } from '../store/config-edit.ts'
import { fieldsOf, type Fields } from '../store/config-fields.ts'
import type { WatchedConfig } from '../store/watched-config.ts'

export interface SettingsView {
  /** Absent while no config is in force. */
  fields?: Fields
  /** What a blank field means. */
  defaults: Fields
  /** Where the fields are saved. */
  file?: string
  /** Why a saved config is not in force. */
  problem?: string
}

const fields = z.record(z.string(), z.string())
const saveRequest = z.object({ before: fields, after: fields, locale: z.enum(['en', 'zh']) })

export type SaveRequest = z.infer<typeof saveRequest>

/** Serves the form on the plugin's entry of the Plugins page, which early hosts don't have. */
export function serveSettings(ctx: Context, config: WatchedConfig): void {
  if (!ctx.get('profileContext')) return
  const view = async (): Promise<SettingsView> => viewOf(config)
  const save = async (payload: unknown): Promise<SettingsView> => {
    const { before, after, locale } = saveRequest.parse(payload)
    try {
      saveFields(config, before, after)
    } catch (error) {
      throw new Error(messageOf(error, locale), { cause: error })
    }
    return viewOf(config)
  }
  serveClient(
    ctx,
    new Map([
      ['grant-ledger.settings', view],
      ['grant-ledger.saveSettings', save],
    ]),
  )
}

function viewOf(config: WatchedConfig): SettingsView {
  const written = config.config()
  const failure = config.failure()
  const rejected = config.rejected()
  const words = MESSAGES[config.settings().locale].config
  const { count, hardLimit, confirmWord, resetOnUserMessage, resetOnConfirm, escalations, locale } = settingsOf({})
  // These two follow other keys.
  const { risks, freeLimit } = settingsOf({ askFor: written.askFor, hardLimit: written.hardLimit })
  return {
    fields: failure ? undefined : fieldsOf(written),
    defaults: fieldsOf({
      askFor: 'mcp',
      risks,
      count,
      freeLimit,
      hardLimit,
      confirmWord,
      resetOnUserMessage,
      resetOnConfirm,
      escalations,
      locale,
    }),
    file: config.source() ?? config.files()[0],
    problem: failure ?? (rejected && words.rejected(words.under(rejected.file, rejected.problem))),
  }
}
