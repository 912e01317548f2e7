import { once } from 'node:events'
import { Card, type Question } from './card.ts'
import { Connection, type SessionEvent } from './connection.ts'

type Frame = { sessionId: string } & (
  | { type: 'session/event'; event: SessionEvent }
  | { type: 'question/requested'; questions: Question[] }
  | { type: 'question/resolved'; questionRpcId: string }
  | { type: 'approval/requested'; approvalId: string; toolName: string; reason?: string }
  | { type: 'approval/resolved'; approvalId: string }
)

/** dsh 0.1 has no login, and one stream that tells of every session. */
export class OldConnection extends Connection {
  static async open(url: string): Promise<Connection> {
    const connection = new OldConnection(url)
    const socket = connection.listen<{ rpcId: string; payload: Frame }>('events.mux', ({ rpcId, payload }) =>
      connection.#receive(rpcId, payload),
    )
    await once(socket, 'open')
    return connection
  }

  call<T>(method: string, request: object): Promise<T> {
    return this.request(method.replace('/', '.'), request)
  }

  prompt(id: string, request: object): Promise<void> {
    return this.request('session.prompt', request, id)
  }

  command(agentId: string, line: string): ReturnType<Connection['command']> {
    return this.request('commands/execute', { args: { agentId, line, images: [] } })
  }

  async log(sessionId: string): Promise<SessionEvent[]> {
    const request = { sessionId, maxMessages: Number.MAX_SAFE_INTEGER }
    const { events } = await this.request<{ events: { event: SessionEvent }[] }>('session.history', request)
    return events.map(each => each.event)
  }

  #receive(rpcId: string, frame: Frame): void {
    const { sessionId } = frame
    const respond = async (value: object) => {
      const result = { ok: true, value: { sessionId, ...value } }
      const { reason } = await this.post('respond', { type: 'client-response', rpcId, result })
      if (reason === 'bad-response') throw new Error(`dsh refused the answer ${JSON.stringify(value)}`)
    }
    switch (frame.type) {
      case 'session/event':
        this.events.push(frame)
        break
      case 'question/requested':
        this.cards.push(new Card(rpcId, sessionId, frame, answer => respond({ answer })))
        break
      case 'approval/requested': {
        const { approvalId } = frame
        this.cards.push(new Card(approvalId, sessionId, frame, outcome => respond({ approvalId, outcome })))
        break
      }
      case 'question/resolved':
        return this.closeCard(frame.questionRpcId)
      case 'approval/resolved':
        return this.closeCard(frame.approvalId)
    }
  }
}
