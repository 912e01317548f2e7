import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { judgeByRules } from '../ledger/decide.ts'
import type { Settings } from '../ledger/settings.ts'
import { analyze, localPlace, type Analysis } from '../rules/index.ts'
import type { Outcome } from './call.ts'
import { denialText } from './denial.ts'

/** A call with no agent has no session: no default, budget or entry, and nobody to answer an ask rule. */
export function judgeAgentless(exec: ToolExecution, settings: Settings): Outcome | Promise<Outcome> {
  const analysis = analyze({ tool: exec.name, arguments: exec.arguments }, localPlace(process.cwd()))
  return analysis instanceof Promise
    ? analysis.then(loaded => outcomeOf(loaded, settings))
    : outcomeOf(analysis, settings)
}

function outcomeOf(analysis: Analysis, settings: Settings): Outcome {
  const judgement = judgeByRules(analysis, settings)
  if (judgement.verdict === 'allow') return {}
  const why =
    judgement.verdict === 'deny'
      ? { ...judgement, cause: 'rule' as const }
      : { permission: judgement, cause: 'nobody' as const }
  return { denial: denialText({ ...why, by: 'rule' }, settings) }
}
