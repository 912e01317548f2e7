import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { registerCommand } from '../../host/commands.ts'
import type { RejectedConfig } from '../../host/reload.ts'
import { maskSecrets } from '../../rules/index.ts'
import type { Ledgers } from '../../store/ledger.ts'
import { MESSAGES } from '../../messages/index.ts'

export interface GrantsResult {
  kind: 'success' | 'error'
  /** Plain text. The web UI shows only its start until it is unfolded, so the first line is the answer. */
  text: string
}

/** `input` is what follows `/grants`. */
export async function runGrants(
  ledgers: Ledgers,
  agent: Agent,
  input: string,
  rejected?: RejectedConfig,
): Promise<GrantsResult> {
  try {
    // Loaded on first use, to keep it out of dsh's start-up.
    const { runSubcommand } = await import('./subcommands.ts')
    const invocation = { ledgers, ledger: ledgers.of(agent), text: MESSAGES[ledgers.settings.locale].audit, rejected }
    return { kind: 'success', text: (await runSubcommand(input.trim(), invocation)).join('\n') }
  } catch (error) {
    return { kind: 'error', text: maskSecrets((error as Error).message) }
  }
}

export function registerGrantsCommand(
  ctx: Context,
  ledgers: Ledgers,
  rejected: () => RejectedConfig | undefined,
): void {
  registerCommand(ctx, {
    name: 'grants',
    description: MESSAGES[ledgers.settings.locale].audit.description,
    input: { hint: 'allow <rule> [--workspace] | revoke <id|all> | log [n] | check <command>' },
    handler: ({ agent, rawInput }) => runGrants(ledgers, agent, rawInput, rejected()),
  })
}
