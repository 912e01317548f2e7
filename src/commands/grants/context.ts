import type { Agent } from '@deepseek-ai/dsh-agent'
import { builtInTool, canonicalToolName } from '../../analysis/tools.ts'
import { toolNamesOf } from '../../host/tools.ts'
import type { Settings } from '../../ledger/settings.ts'
import type { Messages } from '../../messages/index.ts'
import type { Rule } from '../../rules/parse.ts'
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

/** A rule such as `rm` is a valid tool's name, and matches nothing. MCP tools come and go, so they are not judged. */
export function unknownTools({ store, ledger, text }: GrantsContext, rules: Rule[]): string[] {
  const names = new Set(rules.map(rule => rule.tool).filter(name => !/\*|^mcp__/.test(name) && !builtInTool(name)))
  const present = names.size > 0 ? toolNamesOf(store.ctx, ledger.root).map(canonicalToolName) : []
  return [...names].filter(name => !present.includes(name)).map(text.noSuchTool)
}

/** People quote an operand as they would in a shell. */
export function unquoted(operand: string): string {
  return operand.trim().replace(/^(["'`])((?:(?!\1).)*)\1$/s, '$2')
}
