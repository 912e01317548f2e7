import type { Context } from '@deepseek-ai/cordis'
import type { CommandDefinition } from '@deepseek-ai/dsh-commands'

/** Registers a slash command for as long as the profile has a command service. */
export function registerCommand(ctx: Context, definition: CommandDefinition): void {
  // What the user typed may hold a secret, and dsh would log it as it is.
  ctx.inject(['commands'], ({ commands }) => void commands.register({ ...definition, recordInput: false }))
}
