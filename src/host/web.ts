import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionHeader } from '@deepseek-ai/dsh-session'

type Endpoint = (payload: unknown) => Promise<unknown>
type Result = { ok: true; value: unknown } | { ok: false; error: { code: string; message: string; details: object } }

/** dsh's link to its web client. It checks the origin of every request, and on later hosts the browser's login. */
interface Connection {
  rpc: { handle(channel: string, handler: (name: string, payload: unknown) => Promise<Result>, options: object): void }
  fetch?: { register(route: object): void }
}

/** Answers the client's `connection.rpc.call`, in a profile that has a web client. */
export function serveClient(ctx: Context, endpoints: Map<string, Endpoint>): void {
  const answer = async (name: string, payload: unknown): Promise<Result> => {
    try {
      const endpoint = endpoints.get(name)
      if (!endpoint) throw new Error(`no endpoint is named ${name}`)
      return { ok: true, value: await endpoint(payload) }
    } catch (error) {
      const { failure, message } = error as Error & { failure?: Error }
      return { ok: false, error: { code: 'internal', message: failure?.message ?? message, details: {} } }
    }
  }
  ctx.inject(['connection'], scope => {
    const connection: Connection = scope.get('connection')
    // From 0.1.5 `rpc.handle` throws for every plugin. Hosts that late have routes under /api instead.
    if (!connection.fetch) return void connection.rpc.handle('/grant-ledger', answer, { authority: 'trusted-host' })
    for (const name of endpoints.keys()) {
      connection.fetch.register({
        path: `/api/${name}`,
        methods: ['POST'],
        requestBody: 'buffered',
        async fetch(request: Request): Promise<Response> {
          const { rpcId, payload } = await request.json()
          return Response.json({ type: 'server-response', rpcId, result: await answer(name, payload) })
        },
      })
    }
  })
}

/** The root agent behind a session. A stored one is resumed by dsh's own lookup, as when its client opens it. */
export async function openRoot(ctx: Context, sessionId: string): Promise<Agent> {
  const header = await headerOf(ctx, sessionId)
  if (header?.origin === 'subagent' && header.parentSession) return openRoot(ctx, header.parentSession)
  const agent = header && (await ctx.get('typert')?.lookups.get('agent')?.resolve(sessionId))
  if (!agent) throw new Error(`session "${sessionId}" was not found`)
  return agent as Agent
}

/** dsh finds a stored header only by listing every session, and a finished subagent's page asks again and again. */
const storedHeaders = new Map<string, SessionHeader>()

async function headerOf(ctx: Context, sessionId: string): Promise<SessionHeader | undefined> {
  const live = ctx.get('sessions')?.get(sessionId as SessionHeader['id'])
  if (live) return live.header
  if (storedHeaders.has(sessionId)) return storedHeaders.get(sessionId)
  // 0.1.0 lists bare headers, and later hosts wrap each one.
  const stored: (SessionHeader | { header: SessionHeader })[] = (await ctx.get('sessionPersistence')?.list()) ?? []
  const header = stored.map(each => ('header' in each ? each.header : each)).find(({ id }) => id === sessionId)
  if (header) storedHeaders.set(sessionId, header)
  return header
}
