import type { RejectedConfig } from '../../host/reload.ts'
import { toolNamesOf } from '../../host/tools.ts'
import type { HeldGrant } from '../../ledger/entry.ts'
import type { Rule } from '../../rules/index.ts'
import { builtInTool, canonicalToolName } from '../../analysis/tools.ts'
import type { Ledger, Ledgers } from '../../store/ledger.ts'
import type { Situation } from '../../audit/check.ts'
import type { Text } from '../../messages/en/audit.ts'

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

/** A rule such as `rm` is a valid tool's name, and matches nothing. MCP tools come and go, so they are not judged. */
export function unknownTools({ ledgers, ledger, text }: Invocation, rules: Rule[]): string[] {
  const names = new Set(rules.map(rule => rule.tool).filter(name => !/\*|^mcp__/.test(name) && !builtInTool(name)))
  const present = names.size > 0 ? toolNamesOf(ledgers.ctx, ledger.root).map(canonicalToolName) : []
  return [...names].filter(name => !present.includes(name)).map(text.noSuchTool)
}

/** People quote an operand as they would in a shell. */
export function unquoted(operand: string): string {
  return operand.trim().replace(/^(["'`])((?:(?!\1).)*)\1$/s, '$2')
}
