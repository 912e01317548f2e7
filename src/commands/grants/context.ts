import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Settings } from '../../ledger/settings.ts'
import type { Messages } from '../../messages/index.ts'
import type { Ledger } from '../../store/ledger.ts'
import type { Store } from '../../store/store.ts'

/** What every subcommand of `/grants` works on. */
export interface GrantsContext {
  store: Store
  agent: Agent
  ledger: Ledger
  settings: Settings
  messages: Messages
  text: Messages['grants']
}

/** People quote an operand as they would in a shell. */
export function unquoted(operand: string): string {
  return operand.trim().replace(/^(["'`])((?:(?!\1).)*)\1$/s, '$2')
}
