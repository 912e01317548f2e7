import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { isSubagent, labelOf, workspaceOf } from '../host/sessions.ts'
import { directoryOf } from '../host/shells.ts'
import type { Request } from '../ledger/call.ts'
import { USUAL_MODE } from '../ledger/mode.ts'
import { lookAt } from '../store/look.ts'
import type { Store } from '../store/store.ts'

export type AgentCall = Pick<ToolExecution, 'name' | 'arguments'> & { callId: string }

/** Finds out all that the engine needs to know of an agent's call. */
export async function requestFor({ ctx, ledgerOf }: Store, agent: Agent, call: AgentCall): Promise<Request> {
  const ledger = ledgerOf(agent)
  await ledger.refresh()
  const directory = directoryOf(ctx, agent, call)
  const place = directory === workspaceOf(ledger.root.session) ? ledger.place : { ...ledger.place, directory }
  // The mode bears on the decision and not on the facts, and dsh is slow to tell it.
  const facts = await lookAt({ tool: call.name, arguments: call.arguments }, place, ledger.situation(USUAL_MODE))
  const subagent = isSubagent(agent.session) && { agent: agent.session.id, label: labelOf(agent.session) }
  return { callId: call.callId, ...subagent, ...facts }
}
