import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Session, SessionEvent, UserMessage } from '@deepseek-ai/dsh-session'
import { HANDLER_ID } from './carrier.ts'
import { serviceOf } from './service.ts'

/** A fork also has a parent, but is a root. */
export function isSubagent(session: Pick<Session, 'header'>): boolean {
  return session.header.origin === 'subagent'
}

/** Outlives a reload of the plugin, as the subagents do. */
const rootIds = new WeakMap<Agent, Session['id']>()

/** A background subagent can outlive its parent, so its root is noted while the line is whole. */
export function trackRoots(ctx: Context): void {
  ctx.on('agent/created', ({ agent }) => {
    const root = rootOf(ctx, agent)
    if (root !== agent) rootIds.set(agent, root.id)
  })
}

/** The root agent or, if that is gone, the subagent itself. */
export function rootOf(ctx: Context, agent: Agent): Agent {
  const above = isSubagent(agent.session) && (rootIds.get(agent) ?? agent.session.header.parentSession)
  const ancestor = above ? serviceOf(ctx, 'agents')?.get(above) : undefined
  return ancestor ? rootOf(ctx, ancestor) : agent
}

export function workspaceOf(session: Session): string {
  return session.header.cwd ?? process.cwd()
}

export async function flush(ctx: Context, session: Session): Promise<void> {
  await serviceOf(ctx, 'sessions')?.flush(session)
}

/** Copies the whole log: not for the path of a call. */
export function eventsOf(session: Session): readonly SessionEvent[] {
  return (session as { snapshotEvents?(): SessionEvent[] }).snapshotEvents?.() ?? session.events
}

const labels = new WeakMap<Session, string | undefined>()

/** What a subagent was called by the agent that started it. */
export function labelOf(session: Session): string | undefined {
  if (!labels.has(session)) {
    const descriptor = eventsOf(session).findLast(event => (event.type as string) === 'subagent/descriptor')
    labels.set(session, (descriptor?.data as { label?: string } | undefined)?.label)
  }
  return labels.get(session)
}

/** A message to the model, which the user sees folded to its summary. */
export function notice(session: Session, summary: string, text: string): UserMessage {
  const author = session.header.version >= 4 ? { kind: `plugin:${HANDLER_ID}` } : { kind: 'plugin', plugin: HANDLER_ID }
  const source = { ...author, form: 'notice', summary }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source } as UserMessage
}
