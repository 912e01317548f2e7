import { parseConfig } from './config.ts'
import { explain as explainByRules } from './rules/explain.ts'
import type { ExplainConfig, ExplainedCall, Explanation } from './rules/explain.ts'

export type { ExplainConfig, ExplainedCall, Explanation }

/** What the gate would make of a call, before any grant. It rejects a config that the plugin would. */
export async function explain(call: ExplainedCall, config?: ExplainConfig): Promise<Explanation> {
  return explainByRules(call, parseConfig(config) ?? {})
}
