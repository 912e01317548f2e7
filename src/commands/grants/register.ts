import type { Agent } from '@deepseek-ai/dsh-agent'
import { maskSecrets } from '../../analysis/secrets.ts'
import { registerCommand } from '../../host/commands.ts'
import { MESSAGES } from '../../messages/index.ts'
import { messageOf } from '../../mistake.ts'
import type { Store } from '../../store/store.ts'

interface GrantsResult {
  kind: 'success' | 'error'
  /** Plain text. The web UI shows only its start until it is unfolded, so the first line is the answer. */
  text: string
}

/** `input` is what follows `/grants`. */
async function runGrants(store: Store, agent: Agent, input: string): Promise<GrantsResult> {
  const settings = store.config.settings()
  const messages = MESSAGES[settings.locale]
  try {
    // Loaded on first use, to keep it out of dsh's start-up.
    const { runSubcommand } = await import('./subcommands.ts')
    const context = { store, agent, ledger: store.ledgerOf(agent), settings, messages, text: messages.grants }
    await context.ledger.refresh()
    return { kind: 'success', text: (await runSubcommand(input.trim(), context)).join('\n') }
  } catch (error) {
    return { kind: 'error', text: maskSecrets(messageOf(error, settings.locale)) }
  }
}

/** For the lines of a message or of a card's answer, which dsh doesn't take for commands. */
export async function runGrantsIn(store: Store, agent: Agent, text: string): Promise<string[]> {
  const printed: string[] = []
  for (const [, input = ''] of text.matchAll(/^ *\/grants(?!\S)(.*)/gm))
    printed.push((await runGrants(store, agent, input)).text)
  return printed
}

export function registerGrantsCommand(store: Store): void {
  registerCommand(store.ctx, {
    name: 'grants',
    description: MESSAGES[store.config.settings().locale].grants.description,
    input: { hint: 'allow|deny <rule> | revoke <id|all> | check <call> | log | suggest | trust | help' },
    handler: ({ agent, rawInput }) => runGrants(store, agent, rawInput),
  })
}
