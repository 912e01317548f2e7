import { cardsOf, type Card } from './card.ts'
import { Connection, type Frame } from './connection.ts'
import type { Dsh } from './dsh.ts'
import type { Model } from './model.ts'
import type { Process } from './process.ts'
import { Session } from './session.ts'

/** One `dsh web` server, with a client connected to it. */
export class Web {
  process!: Process
  connection!: Connection
  readonly model: Model
  readonly #dsh: Dsh

  constructor(dsh: Dsh) {
    this.#dsh = dsh
    this.model = dsh.model
  }

  get url(): string {
    return this.connection.url
  }

  async start(): Promise<void> {
    this.process = this.#dsh.spawn('web', '--port', '0', '--no-open')
    this.connection = await Connection.open(await this.process.printed(/http:\/\/127\.0\.0\.1:\d+(?=\D)/))
  }

  /** Shuts down in good order, so that all of the log is on disk. */
  async stop(): Promise<void> {
    await this.process.kill('SIGTERM')
  }

  /** SIGKILL, then a new process on the same home. */
  async restart(): Promise<void> {
    await this.process.kill('SIGKILL')
    await this.start()
  }

  /** A new session. `preset` is one of dsh's agent presets: `standard`, `code` or `minimal`. */
  async session({ cwd = this.#dsh.workspace, preset }: { cwd?: string; preset?: string } = {}): Promise<Session> {
    const created = await this.connection.request<{ sessionId: string }>('session.create', { cwd, agentPreset: preset })
    return new Session(this, created.sessionId)
  }

  /** Waits until agents in any sessions have made `count` calls to `tool`. */
  async called(tool: string, count: number): Promise<void> {
    const isCall = (frame: Frame) =>
      frame.type === 'session/event' && frame.event.type === 'tool/call' && frame.event.data.name === tool
    await this.connection.watch.until(() => this.connection.frames.filter(isCall).length >= count)
  }

  /** Waits for an open card in any session, whether or not a message of the user's led to it. */
  card(): Promise<Card> {
    return this.connection.watch.until(() => cardsOf(this.connection).find(card => card.isOpen))
  }
}
