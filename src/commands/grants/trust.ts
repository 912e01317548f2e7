import { trustEntry } from '../../ledger/records.ts'
import type { RepositoryPolicy } from '../../ledger/settings.ts'
import { printable } from '../../printable.ts'
import type { GrantsContext } from './context.ts'

export async function trust(context: GrantsContext): Promise<string[]> {
  const { ledger, text } = context
  const { policy, isTrusted } = policyOf(context)
  if (!isTrusted) ledger.append([trustEntry(policy, Date.now())])
  await ledger.flush()
  return [
    text.policy.trusted(policy.file, policy.rules.allow.size),
    ...policy.rules.allow.rules.map(rule => rule.text),
  ].map(printable)
}

export async function untrust(context: GrantsContext): Promise<string[]> {
  const { ledger, text } = context
  const { policy, isTrusted } = policyOf(context)
  if (isTrusted) ledger.revoke([{ id: policy.digest, pattern: policy.file, scope: 'workspace' }])
  await ledger.flush()
  return [printable(text.policy.untrusted(policy.file))]
}

function policyOf({ ledger, text }: GrantsContext): { policy: RepositoryPolicy; isTrusted: boolean } {
  const {
    state,
    context: { policy },
  } = ledger.situation()
  if (!policy) throw new Error(printable(text.policy.none(ledger.place.checkout)))
  if (policy.problem) throw policy.problem
  return { policy, isTrusted: state.workspace.trusted.includes(policy.digest) }
}
