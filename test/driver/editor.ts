import type { Dsh } from './dsh.ts'
import type { Script } from './model.ts'
import type { Rpc } from './rpc.ts'

/** An editor with one session of `dsh acp`. Its user gives the same answer to every prompt. */
export class Editor {
  answer: 'allow-once' | 'reject-once' = 'allow-once'
  /** For each prompt, the arguments of the call that the editor could show with it, if it had been told of one. */
  readonly prompts: unknown[] = []
  readonly #dsh: Dsh
  readonly #rpc: Rpc
  readonly sessionId: string

  private constructor(dsh: Dsh, rpc: Rpc, sessionId: string) {
    this.#dsh = dsh
    this.#rpc = rpc
    this.sessionId = sessionId
    // Ends with the process.
    this.#answerPrompts().catch(() => {})
  }

  static async open(dsh: Dsh): Promise<Editor> {
    const rpc = dsh.rpc('acp')
    await rpc.request('initialize', { protocolVersion: 1, clientCapabilities: {} })
    const created = await rpc.request<{ sessionId: string }>('session/new', { cwd: dsh.workspace, mcpServers: [] })
    return new Editor(dsh, rpc, created.sessionId)
  }

  /** A whole turn. */
  async run(text: string, script: Script = []): Promise<void> {
    this.#dsh.model.on(text, script)
    await this.#rpc.request('session/prompt', { sessionId: this.sessionId, prompt: [{ type: 'text', text }] })
  }

  async #answerPrompts(): Promise<never> {
    const rpc = this.#rpc
    for (;;) {
      const { id, params } = await rpc.process.until(
        () => rpc.received.filter(({ method }) => method === 'session/request_permission')[this.prompts.length],
      )
      const updates = rpc.received.map(message => message.params?.update)
      this.prompts.push(updates.find(update => update?.toolCallId === params.toolCall.toolCallId)?.rawInput)
      rpc.send({ id, result: { outcome: { outcome: 'selected', optionId: this.answer } } })
    }
  }
}
