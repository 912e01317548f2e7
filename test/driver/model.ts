import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text as textOf } from 'node:stream/consumers'
import type { Call } from './calls.ts'
import { CHAT_COMPLETIONS, MESSAGES, type Message, type Tool } from './model-apis.ts'
import { Watch } from './watch.ts'

export interface ModelRequest {
  sessionId: string
  messages: Message[]
  tools: Tool[]
  /** What the model has not seen before: tool results, notices and the user's words. */
  news: Message[]
}

/** Text ends the turn. An array is several calls in one step. */
export type Reply = string | Call | Call[]
/** One reply for each request. A function can look at the request, or hold the model up. */
export type Script = (Reply | ((request: ModelRequest) => Reply | Promise<Reply>))[]

/** A scripted model on loopback that speaks each host's API. Off script, it says "Done." */
export class Model {
  readonly requests: ModelRequest[] = []
  /** The newest request, with all that dsh sends beside the messages. */
  lastBody = ''
  /** Answers the requests that dsh makes for itself, with no tools: a session's title, or a review. */
  aside: (messages: Message[]) => string = () => 'A scripted session'
  readonly #waiting: { cue: string; script: Script }[] = []
  readonly #playing = new Map<string, Script>()
  readonly #watch = new Watch()
  #calls = 0

  readonly #server = createServer((request, response) => {
    this.#serve(request).then(
      stream => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(stream),
      (error: unknown) => response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } })),
    )
  })

  static async start(): Promise<Model> {
    const model = new Model()
    await once(model.#server.listen(0, '127.0.0.1'), 'listening')
    return model
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`
  }

  /** The next conversation, root or subagent, to get a message that contains `cue` switches to `script`. */
  on(cue: string, script: Script): void {
    this.#waiting.push({ cue, script: [...script] })
  }

  /** The text of every tool result that the model was given, in order. */
  results(sessionId?: string): string[] {
    return this.requests
      .filter(request => sessionId === undefined || request.sessionId === sessionId)
      .flatMap(request => request.news.filter(message => message.role === 'tool').map(message => message.content))
  }

  /** Waits for a request whose news contains `text`. */
  heard(text: string): Promise<ModelRequest> {
    return this.#watch.until(() => this.requests.find(({ news }) => news.some(each => each.content.includes(text))))
  }

  close(): void {
    this.#watch.end(new Error('the model was closed'))
    this.#server.close().closeAllConnections()
  }

  async #serve(http: IncomingMessage): Promise<string> {
    const api = http.url?.endsWith('/messages') ? MESSAGES : CHAT_COMPLETIONS
    this.lastBody = await textOf(http)
    const { messages, tools } = api.read(JSON.parse(this.lastBody) as never)

    const reply = await this.#reply(http, messages, tools)
    return api.stream(
      typeof reply === 'string' ? reply : [reply].flat().map(call => ({ ...call, id: `call_${++this.#calls}` })),
    )
  }

  async #reply(http: IncomingMessage, messages: Message[], tools?: Tool[]): Promise<Reply> {
    if (http.headers['x-deepseek-harness-compact']) return 'Some work was done.'
    if (!tools) return this.aside(messages)

    const sessionId = String(http.headers['x-deepseek-harness-session-id'])
    const news = messages.slice(messages.findLastIndex(message => message.role === 'assistant') + 1)
    const request = { sessionId, messages, tools, news }
    this.requests.push(request)
    this.#watch.changed()

    // A message that a kill left unanswered comes again with the next one, whose script then wins.
    for (const { content } of news.filter(message => message.role === 'user')) {
      const cued = this.#waiting.findIndex(({ cue }) => content.includes(cue))
      if (cued >= 0) this.#playing.set(sessionId, this.#waiting.splice(cued, 1)[0]!.script)
    }
    const step = this.#playing.get(sessionId)?.shift() ?? 'Done.'
    return typeof step === 'function' ? step(request) : step
  }
}
