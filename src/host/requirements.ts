import type { Context } from '@deepseek-ai/cordis'
import * as sessions from '@deepseek-ai/dsh-session'
import { CARRIER_EVENT } from './carrier.ts'

/** Early hosts refuse to start when a plugin fails to load. Later ones warn, and would run with no gate. */
export const STOPS_ON_FAILED_PLUGIN: boolean = sessions.SESSION_FORMAT_VERSION < 4

/** Throws if this dsh lacks something that the gate stands on. */
export function checkHost(ctx: Context): void {
  const present = {
    'tools.guard': typeof ctx.tools.guard === 'function',
    'sessionProjections.register': typeof ctx.sessionProjections.register === 'function',
    'a way to read a projection': 'stateOf' in ctx.sessionProjections || 'onChanged' in ctx.sessionProjections,
    [`the log event ${CARRIER_EVENT}`]: sessions.KNOWN_SESSION_EVENT_TYPES?.has(CARRIER_EVENT),
  }
  const missing = Object.entries(present).flatMap(([name, isThere]) => (isThere ? [] : name))
  if (missing.length > 0)
    throw new Error(`this dsh lacks ${missing.join(' and ')}; upgrade dsh-grant-ledger or remove it`)
}
