import type { PreToolDecision, ToolExecution } from '@deepseek-ai/dsh-tools'
import { judgeByRules } from '../ledger/decide.ts'
import type { Settings } from '../ledger/settings.ts'
import { analyze, localPlace, type Analysis } from '../policy/index.ts'
import { denialText } from './denial.ts'

/** A call with no agent has no session: no default, budget or entry, and nobody to answer an ask rule. */
export function judgeAgentless(exec: ToolExecution, settings: Settings): PreToolDecision | Promise<PreToolDecision> {
  const analysis = analyze({ tool: exec.name, arguments: exec.arguments }, localPlace(process.cwd()))
  return analysis instanceof Promise
    ? analysis.then(loaded => verdictOf(loaded, settings))
    : verdictOf(analysis, settings)
}

function verdictOf(analysis: Analysis, settings: Settings): PreToolDecision {
  const judgement = judgeByRules(analysis, settings)
  if (judgement.verdict === 'allow') return { kind: 'allow' }
  const why =
    judgement.verdict === 'deny'
      ? { ...judgement, cause: 'rule' as const }
      : { permission: judgement, cause: 'nobody' as const }
  return { kind: 'deny', reason: denialText({ ...why, by: 'rule' }, settings) }
}
