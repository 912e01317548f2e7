import { analyze } from '../analyze.ts'
import type { Analysis } from '../facts.ts'
import { readCode } from '../programs/hazards/code.ts'
import { commandOfTool } from '../programs/hazards/tool.ts'
import { maskSecrets } from '../secrets.ts'
import { stepsOf } from './actions.ts'
import type { Step } from './actions.ts'
import { commandsLikePipe, unpackingActions } from './archives.ts'
import { risksByProgram } from './by-program.ts'
import { transfersInCode } from './inline-code.ts'
import { mayPushSharedBranch } from './leases.ts'
import { RISK_KINDS } from './risk.ts'
import type { Risk } from './risk.ts'
import { searchesAtStake } from './searches.ts'
import type { IsDenied } from './searches.ts'
import { secretsAtStake } from './secrets.ts'
import { condensed, STAKES } from './stake.ts'
import { systemAtStake } from './system.ts'
import { workAtStake } from './work/index.ts'

export interface Circumstances {
  /** The real paths of the files that the agent made in this turn. */
  created: readonly string[]
  /** Whether a rule keeps the agent from reading a file. Left out when there is no such rule. */
  isDenied?: IsDenied | undefined
  /** Milliseconds that a look-up may take. */
  timeLimit?: number
}

const TIME_LIMIT = 5000
const ITEMS_KEPT = 5
const MAX_LENGTH = 160

/** What a call puts at stake. What can't be looked up is taken to be at stake. */
export async function findRisks(analysis: Analysis, circumstances: Circumstances): Promise<Risk[]> {
  const { place, counts } = analysis
  const { isDenied, timeLimit = TIME_LIMIT } = circumstances
  const steps = stepsOf(analysis, circumstances.created)
  for (const { part, actions } of steps) {
    if (part.kind === 'command' && part.changes && !part.remote && part.finding?.unpacks)
      actions.push(...(await unpackingActions(part, place, timeLimit)))
  }
  const stakes = [
    ...(counts ? await workAtStake(steps, place, timeLimit) : []),
    ...steps.flatMap(secretsAtStake),
    ...(await searchesAtStake(analysis, isDenied, timeLimit)),
    ...steps.flatMap(systemAtStake),
  ]
  const risks = condensed(stakes).map(stake => forTheLog({ kind: STAKES[stake.what], ...stake }))
  for (const risk of await risksByProgram(analysis)) {
    if (risk.what !== 'leasedPush' || mayPushSharedBranch(risk, analysis)) risks.push(forTheLog(risk))
  }
  for (const step of steps) {
    const command = shellLinesOf(step).join('\n')
    if (!command) continue
    const { known, path } = step.directory
    const inner = await analyze({ tool: 'bash', arguments: { command } }, { ...place, directory: known ? path : null })
    for (const risk of await findRisks(inner, circumstances)) risks.push({ ...risk, part: step.index })
  }
  return risks.sort((a, b) => RISK_KINDS.indexOf(a.kind) - RISK_KINDS.indexOf(b.kind))
}

/** What inline code hands to a shell, as in `os.system('rm a')`, what an MCP tool is given to run, or their like. */
function shellLinesOf({ part, index, code, directory, analysis }: Step): string[] {
  if (part.kind === 'tool' && analysis.mcp) return [commandOfTool(analysis.toolName, analysis.arguments)]
  if (part.kind === 'command' && part.finding?.alike) return [part.finding.alike]
  if (code) return [...readCode(code).commands, ...transfersInCode(code, directory, analysis.place)]
  return part.kind === 'command' && !part.remote ? commandsLikePipe(part, index, analysis) : []
}

function forTheLog({ items, words, ...risk }: Risk): Risk {
  return {
    ...risk,
    items: items.slice(0, ITEMS_KEPT).map(recordable),
    ...(items.length > ITEMS_KEPT && { total: items.length }),
    ...(words && { words: words.map(recordable) }),
  }
}

function recordable(text: string): string {
  const masked = maskSecrets(text.slice(0, 20 * MAX_LENGTH))
  return masked.length > MAX_LENGTH ? `${masked.slice(0, MAX_LENGTH - 1)}…` : masked
}
