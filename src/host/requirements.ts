import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'
import type { Session } from '@deepseek-ai/dsh-session'
import type { ToolExecutionInput, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import * as z from 'zod'
import type { Entry } from '../ledger/entry.ts'
import type { Projection } from '../ledger/state.ts'
import type { Messages } from '../messages/index.ts'
import { Mistake } from '../mistake.ts'
import { appendEntry, CARRIER_EVENT, IDLE_CARRIER_EVENT } from './carrier.ts'
import { registerProjection } from './projections.ts'
import { notice } from './sessions.ts'

export const SERVICES = ['tools', 'sessions', 'sessionProjections']

/** No tool has this name, so a call that slips through runs nothing. */
const PROBE = 'grant_ledger_probe'
const REASON = 'denied by the start-up probe'
const ENTRY: Entry = { kind: 'revoke', id: PROBE, pattern: PROBE, scope: 'session', time: 0 }

const REVOKES: Projection<{ count: number }> = {
  key: 'grantLedgerProbe',
  version: 1,
  schema: z.object({ count: z.number() }),
  initial: { count: 0 },
  evolve: (state, fact) => (fact.kind === 'revoke' ? { count: state.count + 1 } : state),
}

/** Each is true if the feature works. What one registers is disposed before the next. */
const PROBES: Record<keyof Messages['config']['failedProbe'], (ctx: Context) => Promise<boolean>> = {
  async denial(ctx) {
    const { error } = await callProbe(ctx, { kind: 'deny', reason: REASON })
    return error?.message.includes(REASON) === true
  },
  async guard(ctx) {
    ctx.tools.guard(({ name }) => (name === PROBE ? REASON : undefined))
    // Another plugin's guard may be the first to deny it.
    const { error } = await callProbe(ctx, { kind: 'allow' })
    return error !== undefined && error.info?.code !== 'UNKNOWN_TOOL'
  },
  async log(ctx) {
    // Imported here, since a dsh that had renamed it would not load the plugin at all, and would run with no gate.
    const { KNOWN_SESSION_EVENT_TYPES } = await import('@deepseek-ai/dsh-session')
    sessionWithTwoEntries(ctx)
    const canReopen = [CARRIER_EVENT, IDLE_CARRIER_EVENT].every(type => KNOWN_SESSION_EVENT_TYPES.has(type))
    return canReopen && typeof ctx.sessions.flush === 'function'
  },
  async notice(ctx) {
    const session = throwawaySession(ctx)
    session.append('user/message', notice(session, PROBE, PROBE), { surfaceOp: 'append' })
    return session.deriveMessages().length === 1
  },
  async projection(ctx) {
    const read = registerProjection(ctx, REVOKES)
    // Later hosts finish registering in the background.
    await new Promise(setImmediate)
    return read(sessionWithTwoEntries(ctx)).count === 2
  },
}

/** Tries for real what the gate stands on. Throws a `Mistake` that names the first thing that fails. */
export async function probeHost(ctx: Context): Promise<void> {
  for (const feature of Object.keys(PROBES) as (keyof typeof PROBES)[]) {
    const { dispose, ctx: scope } = await ctx.inject(SERVICES, () => {})
    const outcome = await PROBES[feature](scope).catch((error: unknown) => String(error))
    await dispose()
    if (outcome === true) continue
    throw new Mistake(({ config: { because, failedProbe } }) =>
      outcome ? because(failedProbe[feature], outcome) : failedProbe[feature],
    )
  }
}

/** dsh's packages all have its version. */
export function hostVersion(ctx: Context): string | undefined {
  try {
    const manifest = ctx.get('profileContext')?.installAnchor ?? '@deepseek-ai/dsh-session/package.json'
    return createRequire(import.meta.url)(manifest).version
  } catch {
    return undefined
  }
}

function callProbe(
  ctx: Context,
  answer: { kind: 'allow' } | { kind: 'deny'; reason: string },
): Promise<ToolExecutionResult> {
  ctx.on('tools/pre-execute', async ({ name }, next) => (name === PROBE ? answer : next()), { prepend: true })
  const call = { callId: randomUUID(), name: PROBE, arguments: {}, signal: new AbortController().signal }
  return ctx.tools.execute(call as ToolExecutionInput)
}

function sessionWithTwoEntries(ctx: Context): Session {
  const session = throwawaySession(ctx)
  for (const running of [false, true]) appendEntry(session, ENTRY, { turn: 1, running })
  return session
}

/** It never enters dsh's store, so nothing hears of it and nothing writes it. */
function throwawaySession(ctx: Context): Session {
  return ctx.sessions.prepare(randomUUID() as Session['id'], { meta: { cwd: process.cwd() } })
}
