import type { Settings } from '../ledger/settings.ts'

/** The config in force, which can change while the plugin runs. */
export interface LiveConfig {
  settings(): Settings
  /** A saved config that is not in force, and why. */
  rejected(): { file: string; problem: string } | undefined
  /** Why every call must be denied, if it must: dsh started with no valid config, or lacks something that we need. */
  failure(): string | undefined
  onChange(listener: () => void): void
}
