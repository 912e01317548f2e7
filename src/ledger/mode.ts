import type { Analysis } from '../analysis/analyze.ts'
import type { Mode } from './entry.ts'
import type { Settings } from './settings.ts'

const SANDBOX_WIDTHS = ['read-only', 'workspace-write', 'danger-full-access']

/** That of a new session in dsh's web UI. */
export const USUAL_MODE: Mode = { sandbox: 'workspace-write', policy: 'ask', channel: 'card' }

export function isFullAccess({ sandbox, policy }: Mode): boolean {
  return sandbox === 'danger-full-access' && policy === 'never'
}

/** Why nobody can be asked, if that is so. */
export function whyUnattended(mode: Mode): 'policy-never' | 'nobody' | undefined {
  if (mode.policy === 'never' && !isFullAccess(mode)) return 'policy-never'
  return mode.channel === 'none' ? 'nobody' : undefined
}

export function askForIn(mode: Mode, settings: Settings): NonNullable<Settings['askFor']> {
  return settings.askFor ?? (isFullAccess(mode) ? 'nothing' : 'mcp')
}

/** The sandbox mode that a call asks for. dsh puts it to the user only if it is a wider one. */
export function escalationOf({ escalation }: Analysis, { sandbox = 'read-only' }: Mode): string | undefined {
  return SANDBOX_WIDTHS.indexOf(escalation ?? '') > SANDBOX_WIDTHS.indexOf(sandbox) ? escalation : undefined
}
