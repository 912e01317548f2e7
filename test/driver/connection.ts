import { randomUUID } from 'node:crypto'
import type { Card } from './card.ts'
import { Watch } from './watch.ts'

export interface SessionEvent {
  type: string
  seq: number
  time: number
  // oxlint-disable-next-line typescript/no-explicit-any -- each type of event has its own data, which tests read freely
  data: any
}

/** What a browser tab has to `dsh web`: requests over HTTP, and news back. Each host has its own protocol. */
export abstract class Connection {
  /** The server's origin. */
  readonly url: string
  /** What a request of one's own must carry to be let in. */
  readonly headers: Record<string, string> = {}
  /** The events of all sessions, subagents too, since this connection was opened. */
  readonly events: { sessionId: string; event: SessionEvent }[] = []
  /** Every card that was shown, open or not. */
  readonly cards: Card[] = []
  readonly watch = new Watch()

  constructor(url: string) {
    this.url = new URL(url).origin
  }

  /** Calls a method that both hosts have, named as dsh 0.2 does: `session/create`. */
  abstract call<T>(method: string, request: object): Promise<T>
  /** Sends the user's message, which the log will hold with `id` as its `source.rpcId`. */
  abstract prompt(id: string, request: { sessionId: string; mode: string; content: object[] }): Promise<void>
  abstract command(sessionId: string, line: string): Promise<{ result: { kind: string; text?: string } } | undefined>
  abstract log(sessionId: string): Promise<SessionEvent[]>

  /** Calls any method, named and with a payload as this host has them. */
  async request<T>(method: string, payload: object, rpcId: string = randomUUID()): Promise<T> {
    const { result } = await this.post(method, { type: 'client-request', rpcId, method, payload })
    if (!result.ok) throw new Error(`${method}: ${result.error.code}: ${result.error.message}`)
    return result.value
  }

  protected async post(path: string, body: object) {
    const response = await fetch(`${this.url}/api/${path}`, {
      method: 'POST',
      headers: { ...this.headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}: ${await response.text()}`)
    return response.json()
  }

  protected listen<Message>(path: string, receive: (message: Message) => void): WebSocket {
    // Node's WebSocket takes headers, which the browser's types don't know.
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/api/${path}`, { headers: this.headers } as never)
    socket.addEventListener('message', ({ data }) => {
      receive(JSON.parse(data))
      this.watch.changed()
    })
    socket.addEventListener('close', () => this.watch.end(new Error('dsh web closed the connection')))
    return socket
  }

  protected closeCard(id: string): void {
    for (const card of this.cards) if (card.id === id) card.close()
  }
}
