import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { Card, type CardRequest } from './card.ts'
import { Connection, type SessionEvent } from './connection.ts'

interface StreamMessage {
  type: 'item' | 'error' | 'end'
  streamId: string
  value: never
  error?: { message: string }
}

type Notice =
  | { type: 'ready'; clientId: string }
  | { type: 'waterfall'; eventId: string; agentId: string; request: CardRequest }
  | { type: 'cancel'; eventId: string }
  | {
      type: 'emit'
      event: 'api-session/added'
      args: [{ sessionId: string; origin?: string; parentSessionId?: string }]
    }
  | { type: 'emit'; event: 'api-session/status'; args: [sessionId: string, isRunning: boolean] }

type Followed = { type: 'snapshot'; records: { event: SessionEvent }[] } | { type: 'event'; event: SessionEvent }

/** dsh 0.2 trades a token for a cookie, and has one stream for cards and one for each session that is followed. */
export class NewConnection extends Connection {
  readonly #openedAt = Date.now()
  readonly #streams = new Map<string, (message: StreamMessage) => void>()
  readonly #followed = new Map<string, Promise<unknown>>()
  readonly #parents = new Map<string, string | undefined>()
  #socket!: WebSocket
  #clientId: string | undefined

  static async open(loginUrl: string): Promise<Connection> {
    const connection = new NewConnection(loginUrl)
    const { headers } = await fetch(loginUrl, { redirect: 'manual' })
    connection.headers.cookie = headers
      .getSetCookie()
      .map(cookie => cookie.split(';')[0])
      .join('; ')
    connection.#socket = connection.listen<StreamMessage>('remote.mux', message =>
      connection.#streams.get(message.streamId)?.(message),
    )
    await once(connection.#socket, 'open')
    await connection.#stream<Notice>('$events', {}, notice => connection.#receive(notice))
    return connection
  }

  call<T>(method: string, request: object): Promise<T> {
    return this.request(method, { args: { request } })
  }

  async prompt(requestId: string, request: { sessionId: string }): Promise<void> {
    await this.#follow(request.sessionId)
    await this.call('session/prompt', { requestId, ...request })
  }

  async command(agentId: string, line: string): ReturnType<Connection['command']> {
    await this.#follow(agentId)
    return this.request('commands/execute', { args: { agentId, line, submittedAttachments: [] } })
  }

  async log(sessionId: string): Promise<SessionEvent[]> {
    return eventsOf(await this.#read(sessionId))
  }

  #receive(notice: Notice): void {
    if (notice.type === 'ready') this.#clientId = notice.clientId
    else if (notice.type === 'cancel') this.closeCard(notice.eventId)
    else if (notice.type === 'waterfall') {
      const { eventId, agentId, request } = notice
      const respond = (value: unknown) =>
        this.request<void>('$events/result', {
          args: { clientId: this.#clientId, eventId, outcome: { kind: 'result', value } },
        })
      this.cards.push(new Card(eventId, agentId, request, respond))
    } else if (notice.event === 'api-session/added') {
      const [{ sessionId, origin, parentSessionId }] = notice.args
      if (origin === 'subagent') this.#parents.set(sessionId, parentSessionId)
    } else if (notice.event === 'api-session/status') {
      // A subagent can't be followed until its log describes it, so each change of status is another try.
      const [sessionId] = notice.args
      this.#follow(sessionId).catch(() => this.#followed.delete(sessionId))
    }
  }

  #follow(sessionId: string): Promise<unknown> {
    const keep = (item: Followed) => {
      for (const event of eventsOf(item)) if (event.time >= this.#openedAt) this.events.push({ sessionId, event })
    }
    if (!this.#followed.has(sessionId)) this.#followed.set(sessionId, this.#read(sessionId, keep))
    return this.#followed.get(sessionId)!
  }

  #read(sessionId: string, receive?: (item: Followed) => void): Promise<Followed> {
    const parentSessionId = this.#parents.get(sessionId)
    const address = parentSessionId
      ? { kind: 'subagent', parentSessionId, childSessionId: sessionId, mode: 'unknown' }
      : { kind: 'session', sessionId }
    return this.#stream('session/follow', { request: { address, maxMessages: Number.MAX_SAFE_INTEGER } }, receive)
  }

  /** Opens a stream, and gives its first item. `receive` gets every item. */
  async #stream<Item>(endpoint: string, args: object, receive?: (item: Item) => void): Promise<Item> {
    const streamId = randomUUID()
    let first: StreamMessage | undefined
    this.#streams.set(streamId, message => {
      first ??= message
      if (message.type === 'item') receive?.(message.value)
    })
    this.#socket.send(JSON.stringify({ type: 'open', streamId, endpoint, payload: { args } }))
    const { type, value, error } = await this.watch.until(() => first)
    if (type !== 'item') throw new Error(`${endpoint}: ${error?.message}`)
    return value
  }
}

function eventsOf(item: Followed): SessionEvent[] {
  return item.type === 'snapshot' ? item.records.map(each => each.event) : [item.event]
}
