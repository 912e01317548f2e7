import type { Mode } from './entry.ts'

const SANDBOX_WIDTHS = ['read-only', 'workspace-write', 'danger-full-access']

export function isFullAccess({ sandbox, policy }: Mode): boolean {
  return sandbox === 'danger-full-access' && policy === 'never'
}

/** Why nobody can be asked, if that is so. */
export function whyUnattended(setting: Mode): 'policy-never' | 'nobody' | undefined {
  if (setting.policy === 'never' && !isFullAccess(setting)) return 'policy-never'
  return setting.channel === 'none' ? 'nobody' : undefined
}

/** dsh puts an escalation to the user only if it is to a wider mode. */
export function widensSandbox(requested: string, { sandbox = 'read-only' }: Mode): boolean {
  return SANDBOX_WIDTHS.indexOf(requested) > SANDBOX_WIDTHS.indexOf(sandbox)
}
