import type { Agent } from '@deepseek-ai/dsh-agent'
import type { PreToolDecision, ToolExecution } from '@deepseek-ai/dsh-tools'
import { watchLoop } from '../host/goals.ts'
import { notice } from '../host/sessions.ts'
import { followShell } from '../host/shells.ts'
import { wasDeniedByListener, whyNeverStarted } from '../host/tools.ts'
import type { BlockedEntry } from '../ledger/entry.ts'
import { MESSAGES } from '../messages/index.ts'
import { printable } from '../printable.ts'
import { admit, type Admission, type Gate } from './admit.ts'
import { judgeAgentless } from './agentless.ts'
import { denialText, faultText } from './denial.ts'
import { gateSearchResults } from './search-results.ts'

/** A call, from its decision to its result. */
interface Passage extends Partial<Admission> {
  /** What the model reads, if the call may not run. */
  denial?: string
  /** What has stopped it, should it end now. Unset once its body is free to run. */
  stoppedBy?: BlockedEntry['cause']
}

const ALLOW: PreToolDecision = { kind: 'allow' }
/** The gate hears every agent, and before the other listeners. */
const FIRST = { global: true, prepend: true }

/** Outlives a reload, since a call that the old gate decided may end under the new one. */
const passages = new Map<ToolExecution, Passage>()

/** Puts every tool call through the gate exactly once, whatever the other listeners do. */
export function gateToolCalls(gate: Gate): void {
  const { ctx, config } = gate

  async function pass(exec: ToolExecution, others: PreToolDecision): Promise<Passage> {
    const deciding = exec.agent ? passOf(exec, exec.agent, others) : judgeAgentless(exec, config)
    return deciding.catch((error: Error) => ({ denial: faultText(error, config.settings()) }))
  }

  async function passOf(exec: ToolExecution, agent: Agent, others: PreToolDecision): Promise<Passage> {
    const admission = await admit(gate, exec, agent, others)
    const { result, decision } = admission
    const settings = config.settings()
    const typed = admission.typed.join('\n')
    if (result.kind === 'run') {
      const said = typed && MESSAGES[settings.locale].gate.userSaid(typed)
      if (said) agent.inject(notice(agent.session, said, said))
      return { ...admission, stoppedBy: 'other' }
    }
    const denial = denialText(result, settings, typed)
    // Nobody reads a headless run's transcript, and the job would otherwise fail without a word.
    if (decision.channel === 'none')
      process.stderr.write(`${printable(`${`${exec.name} ${decision.summary}`.trim()}: ${denial}`)}\n`)
    return { denial }
  }

  // The others answer first, so that no card is shown for a call that one of them denies.
  async function beforeCall(exec: ToolExecution, next: () => Promise<PreToolDecision>): Promise<PreToolDecision> {
    const others = await next()
    const passage = await pass(exec, others)
    passages.set(exec, passage)
    // Another plugin's deny, or whatever a later host lets it say in place of one, goes on untouched.
    if (others.kind !== 'allow' && others.kind !== 'ask') return others
    if (passage.denial !== undefined) return { kind: 'deny', reason: passage.denial }
    // An ask about an agent's call has been answered by now.
    return exec.agent ? ALLOW : others
  }

  // A plugin that loaded later, such as dsh's auto-review, would be ahead, and ask again after our card.
  let stopListening = ctx.on('tools/pre-execute', beforeCall, FIRST)
  ctx.on('agent/pre-step', (_step, next) => {
    stopListening()
    stopListening = ctx.on('tools/pre-execute', beforeCall, FIRST)
    return next()
  })

  // The last stop before the body. It also holds a call for which a listener skipped or overruled the gate.
  ctx.on(
    'tools/execute',
    async (exec, next) => {
      const passage = passages.get(exec) ?? (await pass(exec, ALLOW))
      passages.set(exec, passage)
      if (passage.denial !== undefined) throw new Error(passage.denial)
      passage.stoppedBy = 'flush'
      // dsh flushes only a top-level caller's own log. A read that the user allowed may have made a grant.
      if (passage.request?.analysis.effect === 'change' || passage.request?.agreed)
        await gate.ledgerOf(exec.agent!).flush()
      passage.stoppedBy = undefined
      watchLoop(exec)
      // A body's own error is a result, so a rejection is from a step before it: dsh's flush.
      return next().catch(error => {
        passage.stoppedBy = 'flush'
        throw error
      })
    },
    FIRST,
  )

  gateSearchResults(gate, exec => passages.get(exec)?.request?.analysis)

  // A tool's body asks before it widens the sandbox. The gate answers if its card, or a grant, has covered that.
  ctx.on(
    'approval/request',
    async ({ agent, callId, reason }, next) => {
      const [, passage] = [...passages].findLast(([exec]) => exec.agent === agent && exec.callId === callId) ?? []
      if (passage?.result?.kind !== 'run') return next()
      const { result, stoppedBy } = passage
      if (result.escalation && reason?.startsWith(`escalate sandbox to ${result.escalation}:`)) return 'allowed-once'
      passage.stoppedBy = 'approval'
      const outcome = await next()
      if (outcome === 'allowed-once') passage.stoppedBy = stoppedBy
      return outcome
    },
    FIRST,
  )

  ctx.on(
    'tools/result',
    (exec, result) => {
      const { agent } = exec
      const passage = passages.get(exec)
      passages.delete(exec)
      if (!passage && wasDeniedByListener(exec, result)) void pass(exec, { kind: 'deny', reason: '' })
      if (!agent || !passage?.decision) return undefined
      const cause = result.isError ? (whyNeverStarted(result) ?? passage.stoppedBy) : undefined
      if (cause) gate.ledgerOf(agent).apply({ kind: 'blocked', decision: passage.decision, cause })
      else followShell(ctx, agent, exec, passage.request!.analysis, result)
      return undefined
    },
    FIRST,
  )
}
