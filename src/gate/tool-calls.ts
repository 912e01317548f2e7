import type { Agent } from '@deepseek-ai/dsh-agent'
import type { PreToolDecision, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { answerEscalations } from '../host/asking.ts'
import { flushesBeforeBody, wasRefusedByListener } from '../host/tools.ts'
import type { Ledgers } from '../store/ledger.ts'
import { judgeAgentless } from './agentless.ts'
import { GatedCall, type Outcome } from './call.ts'
import { denialText } from './denial.ts'
import { Desk } from './desk.ts'

const ALLOW: PreToolDecision = { kind: 'allow' }
/** The gate hears every agent, so cordis needn't work out the scope of each call. */
const EVERY_CALL = { global: true }

// These outlive a reload, since a call that the old gate decided may end under the new one.
const outcomes = new WeakMap<ToolExecution, Outcome>()
const escalating = new Set<ToolExecution>()

/** Puts every tool call through the gate exactly once, whatever the other listeners do. */
export function gateToolCalls(ledgers: Ledgers): void {
  const { ctx, settings } = ledgers
  const desk = new Desk()
  let stopLateGate: (() => void) | undefined

  async function admit(exec: ToolExecution, agent: Agent, others: PreToolDecision): Promise<Outcome> {
    let call: GatedCall | undefined
    let outcome: Outcome
    try {
      call = new GatedCall(ledgers, exec, agent)
      const loading = call.analyze()
      if (loading) await loading
      const settling = settle(call, others)
      const waited = settling instanceof Promise
      outcome = waited ? await settling : settling
      // A read that waited may rest on a grant that is not on disk yet.
      const mustBeStored = !outcome.denial && (waited || call.analysis?.effect === 'change')
      if (mustBeStored && !flushesBeforeBody(exec, call.ledger.root.session)) {
        outcome = await call.ledger.flush().then(() => outcome, failClosed)
      }
    } catch (error) {
      outcome = failClosed(error, call)
    }
    outcomes.set(exec, outcome)
    if (outcome.escalation) escalating.add(exec)
    return outcome
  }

  async function admitAgentless(exec: ToolExecution): Promise<Outcome> {
    const outcome = await judgeAgentless(exec, settings)
    outcomes.set(exec, outcome)
    return outcome
  }

  function settle(call: GatedCall, others: PreToolDecision): Outcome | Promise<Outcome> {
    if (desk.closed) return desk.interrupt(call)
    const decision = call.decide()
    if (others.kind !== 'allow' && others.kind !== 'ask') return call.deny({ by: 'other', cause: 'other' })
    if (call.exec.signal.aborted) return desk.interrupt(call)
    if (decision.verdict === 'allow' && others.kind === 'allow') return call.allow(decision)
    return desk.settle(call, decision, others.kind === 'ask' ? others : undefined)
  }

  function failClosed(error: unknown, call?: GatedCall): Outcome {
    const refused = {
      by: 'error',
      cause: 'error',
      reason: error instanceof Error ? error.message : String(error),
    } as const
    try {
      if (call) return call.deny(refused)
    } catch {
      // The log itself is what failed.
    }
    return { denial: denialText(refused, settings) }
  }

  /** For a call that a listener ahead of ours kept from us. A guard can't wait, so it applies the deny rules only. */
  function guard(exec: ToolExecution, agent: Agent): Outcome | undefined {
    let call: GatedCall | undefined
    try {
      call = new GatedCall(ledgers, exec, agent)
      if (call.analyze()?.catch(() => {})) return undefined
      const decision = call.decide()
      return decision.verdict === 'deny' ? call.deny(decision) : undefined
    } catch (error) {
      return failClosed(error, call)
    }
  }

  /** Settles what the guard could not, at the last stop before the body. It listens only once that has happened. */
  async function lateGate(exec: ToolExecution, next: () => Promise<ToolExecutionResult>): Promise<ToolExecutionResult> {
    const denial = exec.agent && !outcomes.has(exec) && (await admit(exec, exec.agent, ALLOW)).denial
    if (denial) throw new Error(denial)
    return next()
  }

  // The others answer first, so that no card is shown for a call that one of them denies.
  ctx.on(
    'tools/pre-execute',
    async (exec, next) => {
      const others = await next()
      const { denial } = exec.agent ? await admit(exec, exec.agent, others) : await admitAgentless(exec)
      // Another plugin's deny, or whatever a later host lets it say in place of one, goes on untouched.
      if (others.kind !== 'allow' && others.kind !== 'ask') return others
      if (denial !== undefined) return { kind: 'deny', reason: denial }
      // An ask about an agent's call has been answered by now.
      return exec.agent ? ALLOW : others
    },
    { ...EVERY_CALL, prepend: true },
  )

  ctx.tools.guard(exec => {
    if (outcomes.has(exec)) return outcomes.get(exec)?.denial
    if (!exec.agent) return denialNow(judgeAgentless(exec, settings))
    const outcome = guard(exec, exec.agent)
    if (outcome) outcomes.set(exec, outcome)
    else stopLateGate ??= ctx.on('tools/execute', lateGate, { prepend: true })
    return outcome?.denial
  })

  ctx.on(
    'tools/result',
    (exec, result) => {
      escalating.delete(exec)
      if (exec.agent && !outcomes.has(exec) && wasRefusedByListener(exec, result)) {
        void admit(exec, exec.agent, { kind: 'deny', reason: '' })
      }
      return undefined
    },
    EVERY_CALL,
  )

  answerEscalations(ctx, (agent, callId) => {
    const exec = [...escalating].find(candidate => candidate.agent === agent && candidate.callId === callId)
    return exec && escalating.delete(exec) ? outcomes.get(exec)?.escalation : undefined
  })

  ctx.effect(() => () => desk.close())
}

function denialNow(outcome: Outcome | Promise<Outcome>): string | undefined {
  if (outcome instanceof Promise) return 'dsh-grant-ledger is still loading its PowerShell parser; try the call again'
  return outcome.denial
}
