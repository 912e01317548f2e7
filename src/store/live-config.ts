import type { Settings } from '../ledger/settings.ts'

/** A saved config that is not in force. `problem` is in the user's language, with secrets masked. */
export interface RejectedConfig {
  file: string
  problem: string
}

/** The config in force, which can change while the plugin runs. */
export interface LiveConfig {
  settings(): Settings
  /** The file that the settings came from, unless they are the defaults. */
  source(): string | undefined
  /** Every file that can configure this dsh, whether or not it exists, and where each link among them leads. */
  files(): string[]
  rejected(): RejectedConfig | undefined
  /** Why every call must be denied, if it must: dsh started with no valid config. */
  failure(): string | undefined
  onChange(listener: () => void): void
}
