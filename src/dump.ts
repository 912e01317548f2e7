import type { Context } from '@deepseek-ai/cordis'
import { dumpMain } from './commands/cli/program.ts'

export const name = 'dsh-grant-ledger/dump'
export const inject = ['cmdlineArgs', 'appExit']

/** Serves `dsh web --dump`. The bundle's patch loads it only when that flag is given. */
export async function apply(ctx: Context): Promise<void> {
  const args: string[] = ctx.get('cmdlineArgs').get()
  const rest = args.filter(arg => arg !== '--dump').map(arg => arg.replace(/^--dump=/, ''))
  ctx.get('appExit')(await dumpMain(rest))
}
