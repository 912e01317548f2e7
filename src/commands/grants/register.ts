import type { Agent } from '@deepseek-ai/dsh-agent'
import { maskSecrets } from '../../analysis/secrets.ts'
import { registerCommand } from '../../host/commands.ts'
import { MESSAGES } from '../../messages/index.ts'
import { messageOf } from '../../mistake.ts'
import type { Store } from '../../store/store.ts'

export interface GrantsResult {
  kind: 'success' | 'error'
  /** Plain text. The web UI shows only its start until it is unfolded, so the first line is the answer. */
  text: string
}

/** `input` is what follows `/grants`. */
export async function runGrants(store: Store, agent: Agent, input: string): Promise<GrantsResult> {
  const settings = store.config.settings()
  const messages = MESSAGES[settings.locale]
  try {
    // Loaded on first use, to keep it out of dsh's start-up.
    const { runSubcommand } = await import('./subcommands.ts')
    const context = { store, agent, ledger: store.ledgerOf(agent), settings, messages, text: messages.grants }
    return { kind: 'success', text: (await runSubcommand(input.trim(), context)).join('\n') }
  } catch (error) {
    return { kind: 'error', text: maskSecrets(messageOf(error, settings.locale)) }
  }
}

export function registerGrantsCommand(store: Store): void {
  registerCommand(store.ctx, {
    name: 'grants',
    description: MESSAGES[store.config.settings().locale].grants.description,
    input: { hint: 'allow <rule> [--workspace] | revoke <id|all> | log [n] | check <command>' },
    handler: ({ agent, rawInput }) => runGrants(store, agent, rawInput),
  })
}
