import { built } from './install.ts'

export async function setup(): Promise<void> {
  process.env.GRANT_LEDGER_BUILD = await built()
}
