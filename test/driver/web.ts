import type { Card } from './card.ts'
import { OldConnection } from './connection-0.1.ts'
import { NewConnection } from './connection-0.2.ts'
import type { Connection } from './connection.ts'
import type { Dsh } from './dsh.ts'
import type { Model } from './model.ts'
import type { Process } from './process.ts'
import { Session } from './session.ts'

export interface SessionOptions {
  cwd?: string
  /** From `web.workspace()`, in place of `cwd`. The browser lists only the sessions of workspaces. */
  workspaceId?: string
  /** dsh 0.1 knows `ptc` as `code`, and has no `cordis`. */
  preset?: 'standard' | 'ptc' | 'minimal' | 'cordis'
}

/** One `dsh web` server, with a client connected to it. */
export class Web {
  process!: Process
  connection!: Connection
  /** The address that dsh prints for a browser to open. On dsh 0.2 it holds the token. */
  loginUrl!: string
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
    // http://127.0.0.1:4321/?token=abc, once all of it has been printed
    this.loginUrl = await this.process.printed(/http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/)
    this.connection = await (this.#dsh.host === '0.1' ? OldConnection : NewConnection).open(this.loginUrl)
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

  /** Adds a folder to the browser's workspaces, and gives its id. */
  async workspace(path = this.#dsh.workspace): Promise<string> {
    const { workspace } = await this.connection.call<{ workspace: { workspaceId: string } }>('workspace/create', {
      path,
    })
    return workspace.workspaceId
  }

  async session({ cwd = this.#dsh.workspace, workspaceId, preset }: SessionOptions = {}): Promise<Session> {
    const agentPreset = preset === 'ptc' && this.#dsh.host === '0.1' ? 'code' : preset
    const request = { ...(workspaceId ? { workspaceId } : { cwd }), agentPreset }
    return new Session(this, (await this.connection.call<{ sessionId: string }>('session/create', request)).sessionId)
  }

  /** Waits until agents in any sessions have made `count` calls to `tool`. */
  async called(tool: string, count: number): Promise<void> {
    const { events, watch } = this.connection
    await watch.until(
      () => events.filter(({ event }) => event.type === 'tool/call' && event.data.name === tool).length >= count,
    )
  }

  /** Waits until the model is told `text`, as by a subagent's report. Fails if a card comes first. */
  async heard(text: string): Promise<void> {
    const first = await Promise.race([this.model.heard(text), this.card()])
    if ('questions' in first) throw new Error(`an unexpected card came:\n${first.text}`)
  }

  /** Waits for an open card in any session, whether or not a message of the user's led to it. */
  card(): Promise<Card> {
    return this.connection.watch.until(() => this.connection.cards.find(card => card.isOpen))
  }
}
