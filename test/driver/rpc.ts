import type { Process } from './process.ts'

export interface RpcMessage {
  id?: number | string
  method?: string
  // oxlint-disable-next-line typescript/no-explicit-any -- each method has its own parameters, which tests read freely
  params?: any
  result?: unknown
  error?: { message: string }
}

/** A client of the `acp` and `sdk` profiles, which speak JSON-RPC on stdio, one message a line. */
export class Rpc {
  readonly process: Process
  #requests = 0

  constructor(process: Process) {
    this.process = process
  }

  get received(): RpcMessage[] {
    return this.process.stdout
      .split('\n')
      .slice(0, -1)
      .map(line => JSON.parse(line))
  }

  async request<T>(method: string, params: object): Promise<T> {
    const id = `client-${++this.#requests}`
    this.send({ id, method, params })
    const { result, error } = await this.process.until(() => this.received.find(message => message.id === id))
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`)
    return result as T
  }

  send(message: RpcMessage): void {
    this.process.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  }
}
