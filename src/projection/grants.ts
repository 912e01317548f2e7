import { produce } from 'immer'
import type { Fact, Scope } from '../ledger/entry.ts'
import type { Grants } from '../ledger/state.ts'

export const NO_GRANTS: Grants = { held: [] }

/** A session's log also notes workspace grants, for the audit. Only the journal's fold holds them. */
export function evolveGrants(state: Grants, fact: Fact, scope: Scope = 'session'): Grants {
  switch (fact.kind) {
    case 'grant': {
      if (fact.scope !== scope) return state
      const { kind: _kind, ...grant } = fact
      return produce(state, draft => void draft.held.push(grant))
    }
    case 'revoke': {
      const held = state.held.filter(grant => grant.id !== fact.id)
      return held.length === state.held.length ? state : { ...state, held }
    }
    case 'unreadable':
      // It may have been a revoke of any of them.
      return produce(state, draft => {
        draft.damage = { problem: fact.problem, suspended: (state.damage?.suspended ?? 0) + state.held.length }
        draft.held = []
      })
    case 'sandbox':
      return produce(state, draft => void (draft.sandbox = fact.sandbox))
    case 'policy':
      return produce(state, draft => void (draft.policy = fact.policy))
    default:
      return state
  }
}
