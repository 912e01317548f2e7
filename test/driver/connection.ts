import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { Watch } from './watch.ts'

// oxlint-disable-next-line typescript/no-explicit-any -- each type of event has its own data, which tests read freely
export interface SessionEvent {
  type: string
  seq: number
  data: any
}

export interface Question {
  id: string
  question: string
  header?: string
  detail?: string
  options?: { label: string; description?: string }[]
}

export type Frame = { rpcId: string; sessionId: string } & (
  | { type: 'session/event'; event: SessionEvent }
  | { type: 'question/requested'; questions: Question[] }
  | { type: 'question/resolved'; questionRpcId: string }
  | { type: 'approval/requested'; approvalId: string; toolName: string; reason?: string }
  | { type: 'approval/resolved'; approvalId: string }
)

/** What a browser tab has to `dsh web`: requests over HTTP, and a stream of frames back. */
export class Connection {
  readonly url: string
  readonly frames: Frame[] = []
  readonly watch = new Watch()

  private constructor(url: string) {
    this.url = url
  }

  static async open(url: string): Promise<Connection> {
    const connection = new Connection(url)
    const socket = new WebSocket(`${url.replace('http', 'ws')}/api/events.mux`)
    socket.addEventListener('message', ({ data }) => {
      const { rpcId, payload } = JSON.parse(data)
      connection.frames.push({ ...payload, rpcId })
      connection.watch.changed()
    })
    socket.addEventListener('close', () => connection.watch.end(new Error('dsh web closed the connection')))
    await once(socket, 'open')
    return connection
  }

  async request<T>(method: string, payload: object, rpcId: string = randomUUID()): Promise<T> {
    const { result } = await this.#post(method, { type: 'client-request', rpcId, method, payload })
    if (!result.ok) throw new Error(`${method}: ${result.error.code}: ${result.error.message}`)
    return result.value
  }

  /** Answers a frame. False if dsh no longer waits for it. */
  async respond(rpcId: string, value: object): Promise<boolean> {
    const receipt = await this.#post('respond', { type: 'client-response', rpcId, result: { ok: true, value } })
    if (receipt.reason === 'bad-response') throw new Error(`dsh refused the answer ${JSON.stringify(value)}`)
    return receipt.accepted
  }

  async #post(path: string, body: object) {
    const response = await fetch(`${this.url}/api/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}: ${await response.text()}`)
    return response.json()
  }
}
