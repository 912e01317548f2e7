import { localPlace } from './analysis/place.ts'
import { checkIn } from './audit/check.ts'
import { parseConfig, settingsOf } from './config.ts'
import { NO_GRANTS } from './projection/grants.ts'

export interface ExplainedCall {
  tool: string
  arguments?: unknown
  /** The workspace. By default, the current directory. */
  cwd?: string
}

/** The plugin's config. */
export type ExplainConfig = Record<string, unknown>

/** Spelled out, so that the published types need none of the inner ones, or zod's. */
export interface Explanation {
  effect: 'read' | 'change'
  verdict: 'allow' | 'ask' | 'deny'
  rule?: string
  risk?: 'work' | 'remote' | 'secrets' | 'system'
  /** The patterns that a card would offer. */
  remember: string[]
}

/** What the gate would make of a new web session's first call, before any grant. It rejects what the plugin would. */
export async function explain(
  { tool, arguments: given, cwd = '.' }: ExplainedCall,
  config?: ExplainConfig,
): Promise<Explanation> {
  const settings = settingsOf(parseConfig(config))
  const { effect, verdict, rule, risk, remember } = await checkIn(
    localPlace(cwd),
    { tool, arguments: given },
    settings,
    NO_GRANTS,
  )
  return { effect, verdict, ...(rule && { rule }), ...(risk && { risk }), remember }
}
