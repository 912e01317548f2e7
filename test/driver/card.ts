import type { Connection, Frame, Question } from './connection.ts'

type Request = Extract<Frame, { type: 'question/requested' | 'approval/requested' }>

/** An option's label, or text typed into the card. */
export type Answer = string | { typed: string }

/** A prompt that the user sees: a question card, or dsh's own approval. */
export class Card {
  readonly kind: 'question' | 'approval'
  readonly sessionId: string
  readonly questions: Question[]
  readonly #connection: Connection
  readonly #request: Request

  constructor(connection: Connection, request: Request) {
    this.#connection = connection
    this.#request = request
    this.sessionId = request.sessionId
    this.kind = request.type === 'question/requested' ? 'question' : 'approval'
    this.questions =
      request.type === 'question/requested'
        ? request.questions
        : [
            {
              id: request.approvalId,
              question: request.reason ?? request.toolName,
              options: [{ label: 'allowed-once' }, { label: 'rejected' }],
            },
          ]
  }

  get options(): string[] {
    return this.questions.flatMap(({ options = [] }) => options.map(option => option.label))
  }

  /** All the words on the card, its options' descriptions included. */
  get text(): string {
    return this.questions
      .flatMap(({ header, question, detail, options = [] }) => [
        header,
        question,
        detail,
        ...options.map(option => option.description),
      ])
      .filter(Boolean)
      .join('\n')
  }

  get isOpen(): boolean {
    return !this.#connection.frames.some(
      frame =>
        (frame.type === 'question/resolved' && frame.questionRpcId === this.#request.rpcId) ||
        (frame.type === 'approval/resolved' && frame.approvalId === this.questions[0]?.id),
    )
  }

  async closed(): Promise<void> {
    await this.#connection.watch.until(() => !this.isOpen)
  }

  /** One answer for each question; a missing one is Skip. False if the card was gone already. */
  async answer(...answers: Answer[]): Promise<boolean> {
    const value =
      this.#request.type === 'approval/requested'
        ? { approvalId: this.#request.approvalId, outcome: answers[0] }
        : { answer: { answers: this.questions.map(({ id }, index) => ({ id, ...selection(answers[index]) })) } }
    const accepted = await this.#connection.respond(this.#request.rpcId, { sessionId: this.sessionId, ...value })
    await this.closed()
    return accepted
  }
}

function selection(answer: Answer | undefined) {
  return typeof answer === 'string' ? { selected: [answer] } : { selected: [], custom: answer?.typed }
}

/** Every card that a connection has been shown, open or not. */
export function cardsOf(connection: Connection): Card[] {
  return connection.frames
    .filter(frame => frame.type === 'question/requested' || frame.type === 'approval/requested')
    .map(frame => new Card(connection, frame))
}
