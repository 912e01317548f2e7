import { produce } from 'immer'
import type { Fact, Scope } from '../ledger/entry.ts'
import type { Grants } from '../ledger/state.ts'

export const NO_GRANTS: Grants = { held: [], trusted: [] }

export function evolveGrants(state: Grants, fact: Fact): Grants {
  // Nearly every entry is a decision, which needs no draft.
  return fact.kind === 'decision' ? state : produce(state, draft => apply(draft, fact, 'session'))
}

/** The same fold on one draft, since a journal is read whole. */
export function foldJournal(facts: Fact[]): Grants {
  // Each revoke would search all the grants, so those that are revoked are left out beforehand.
  const revoked = new Set(facts.flatMap(fact => (fact.kind === 'revoke' ? fact.id : [])))
  const held = new Set(facts.flatMap(fact => (fact.kind === 'grant' ? fact.id : [])))
  const standing = facts.filter(fact => !('id' in fact && revoked.has(fact.id) && held.has(fact.id)))
  return produce(NO_GRANTS, draft => standing.forEach(fact => apply(draft, fact, 'workspace')))
}

/** A session's log also notes the workspace's entries, for the audit. Only the journal's fold holds them. */
function apply(draft: Grants, fact: Fact, scope: Scope): void {
  switch (fact.kind) {
    case 'grant': {
      const { kind: _kind, ...grant } = fact
      if (fact.scope === scope) draft.held.push(grant)
      return
    }
    case 'trust':
      if (scope === 'workspace') draft.trusted.push(fact.digest)
      return
    case 'revoke':
      if (fact.scope !== scope) return
      draft.held = draft.held.filter(grant => grant.id !== fact.id)
      draft.trusted = draft.trusted.filter(digest => digest !== fact.id)
      return
    case 'unreadable':
      // It may have been a revoke of any of them. A denial stays, since losing it would allow more.
      draft.damage = {
        flaw: fact.flaw,
        suspended: (draft.damage?.suspended ?? 0) + draft.held.filter(grant => !grant.deny).length,
      }
      draft.held = draft.held.filter(grant => grant.deny)
      draft.trusted = []
      return
    case 'sandbox':
      draft.sandbox = fact.sandbox
      return
    case 'policy':
      draft.policy = fact.policy
  }
}
