import { randomUUID } from 'node:crypto'
import type { Card } from './card.ts'
import type { SessionEvent } from './connection.ts'
import type { Script } from './model.ts'
import type { Web } from './web.ts'

/** A session of `dsh web`, as its user works it. It stays usable when the server restarts. */
export class Session {
  readonly id: string
  readonly #web: Web
  #lastMessageId: string | undefined

  constructor(web: Web, id: string) {
    this.#web = web
    this.id = id
  }

  /** Every card that this session has shown since the server started. */
  get cards(): Card[] {
    return this.#web.connection.cards.filter(card => card.sessionId === this.id)
  }

  /** The events that the server has announced since it started. */
  get events(): SessionEvent[] {
    return this.#web.connection.events.filter(each => each.sessionId === this.id).map(each => each.event)
  }

  /** Sends a message, which the model answers with `script`. Does not wait for the turn. */
  send(text: string, script: Script = []): Promise<void> {
    this.#web.model.on(text, script)
    return this.#prompt(text, 'queue')
  }

  /** Sends a message into the running turn. The model stays on its script. */
  steer(text: string): Promise<void> {
    return this.#prompt(text, 'steer')
  }

  /** A whole turn that shows no card. */
  async run(text: string, script: Script = []): Promise<void> {
    await this.send(text, script)
    await this.finished()
  }

  /** Waits for the turn to show a card, which is returned, or to end. */
  async next(): Promise<Card | undefined> {
    await this.#web.connection.watch.until(() => this.#openCard() ?? this.#turnEnd())
    const reason = this.#turnEnd()?.data.reason
    if (reason?.kind === 'error') throw new Error(`the turn failed: ${JSON.stringify(reason)}`)
    return this.#openCard()
  }

  /** The turn's next card. Fails if the turn ends instead. */
  async card(): Promise<Card> {
    const card = await this.next()
    if (!card) throw new Error(`the turn ended with no card:\n${this.#web.model.results(this.id).join('\n')}`)
    return card
  }

  /** The end of the turn. Fails if a card comes instead. */
  async finished(): Promise<void> {
    const card = await this.next()
    if (card) throw new Error(`an unexpected card came:\n${card.text}`)
  }

  /** Waits for an event, past or future, among `events`. */
  event(matches: (event: SessionEvent) => boolean): Promise<SessionEvent> {
    return this.#web.connection.watch.until(() => this.events.find(matches))
  }

  /** Presses the stop button, and waits for the turn to end. */
  async cancel(): Promise<void> {
    await this.#call('session/cancel')
    await this.#web.connection.watch.until(() => this.#turnEnd())
  }

  /** Runs a slash command and gives its answer. Fails if the command does. */
  async command(line: string): Promise<string> {
    const execution = await this.#web.connection.command(this.id, line)
    if (execution?.result.kind !== 'success') throw new Error(`${line}: ${execution?.result.text ?? 'no such command'}`)
    return execution.result.text ?? ''
  }

  /** Forks after the turn that holds event `atSeq`, by default the last turn. */
  async fork(atSeq?: number): Promise<Session> {
    const { sessionId } = await this.#call<{ sessionId: string }>('session/fork', { atSeq })
    return new Session(this.#web, sessionId)
  }

  /** The whole log, as dsh serves it. */
  log(): Promise<SessionEvent[]> {
    return this.#web.connection.log(this.id)
  }

  async #prompt(text: string, mode: 'queue' | 'steer'): Promise<void> {
    const id = randomUUID()
    if (mode === 'queue') this.#lastMessageId = id
    await this.#web.connection.prompt(id, { sessionId: this.id, mode, content: [{ type: 'text', text }] })
  }

  #call<T>(method: string, request: object = {}): Promise<T> {
    return this.#web.connection.call(method, { sessionId: this.id, ...request })
  }

  #openCard(): Card | undefined {
    return this.cards.find(card => card.isOpen)
  }

  #turnEnd(): SessionEvent | undefined {
    const events = this.events
    const start = events.findIndex(
      ({ type, data }) =>
        type === 'user/message' && this.#lastMessageId !== undefined && data.source.rpcId === this.#lastMessageId,
    )
    return start < 0 ? undefined : events.slice(start).find(event => event.type === 'turn/end')
  }
}
