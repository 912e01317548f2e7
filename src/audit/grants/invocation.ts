import type { RejectedConfig } from '../../host/reload.ts'
import type { HeldGrant } from '../../ledger/entry.ts'
import type { Ledger, Ledgers } from '../../store/ledger.ts'
import type { Situation } from '../check.ts'
import type { Text } from '../text/index.ts'

/** What every subcommand of `/grants` works on. */
export interface Invocation {
  ledgers: Ledgers
  ledger: Ledger
  text: Text
  rejected?: RejectedConfig
}

export function heldGrants(ledger: Ledger): HeldGrant[] {
  return [...ledger.grants.held, ...ledger.journal.grants().held]
}

export function situationOf({ ledgers, ledger }: Invocation): Situation {
  return { place: ledger.place, setting: ledger.setting(), state: ledger.state(), settings: ledgers.settings }
}
