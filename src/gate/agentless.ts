import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { analyze } from '../analysis/analyze.ts'
import { localPlace } from '../analysis/place.ts'
import { decide } from '../ledger/decide.ts'
import { newSession } from '../projection/index.ts'
import type { LiveConfig } from '../store/live-config.ts'
import { denialText } from './denial.ts'

/** A call with no agent has no session: it gets the rules, but no default, budget or entry, and nobody to ask. */
export async function judgeAgentless(exec: ToolExecution, config: LiveConfig): Promise<{ denial?: string }> {
  const settings = { ...config.settings(), askFor: 'nothing', hardLimitIsSet: false } as const
  const { state, context } = newSession(settings, { sandbox: 'danger-full-access', policy: 'ask', channel: 'none' })
  const analysis = await analyze({ tool: exec.name, arguments: exec.arguments }, localPlace(process.cwd()))
  const result = decide({ callId: exec.callId, analysis, risks: [] }, state, { ...context, failure: config.failure() })
  return result.kind === 'deny' ? { denial: denialText(result, settings) } : {}
}
