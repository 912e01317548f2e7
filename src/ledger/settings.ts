import type { RiskKind } from '../analysis/risk/risk.ts'
import type { Rules } from '../rules/sets.ts'
import type { RuleSet } from '../rules/sets.ts'

/** The config with its defaults filled in and its rules compiled. */
export interface Settings {
  deny: RuleSet
  ask: RuleSet
  allow: RuleSet
  /** Unset unless the user set it: Full access waives only the default. */
  askFor?: 'nothing' | 'mcp' | 'changes'
  risks: Record<RiskKind, 'ask' | 'deny' | 'allow'>
  count: 'distinct' | 'calls'
  freeLimit: number
  hardLimit: number
  /** An unattended run is held to the limit only if the user chose it. */
  hardLimitIsSet: boolean
  include?: RuleSet
  exclude?: RuleSet
  confirmWord: string
  resetOnUserMessage: boolean
  resetOnConfirm: boolean
  reminderText?: string
  warningText?: string
  askReason?: string
  escalations: 'remember' | 'host'
  askTimeout?: number
  locale: 'en' | 'zh'
}

/** A repository's `.dsh/grants.yml`. */
export interface RepositoryPolicy {
  file: string
  /** Of its content, which is what a user trusts. */
  digest: string
  rules: Rules
  /** Why it can't be read. `rules` are then the last that could. */
  problem?: Error
}
