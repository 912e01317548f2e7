export interface Question {
  id: string
  question: string
  header?: string
  detail?: string
  options?: { label: string; description?: string }[]
}

export type CardRequest = { questions: Question[] } | { toolName: string; reason?: string }

/** An option's label, or text typed into the card. */
export type Answer = string | { typed: string }

const OUTCOMES = [{ label: 'allowed-once' }, { label: 'rejected' }]

/** A prompt that the user sees: a question card, or dsh's own approval. */
export class Card {
  readonly id: string
  readonly kind: 'question' | 'approval'
  readonly sessionId: string
  readonly questions: Question[]
  isOpen = true
  readonly #closed = Promise.withResolvers<void>()
  readonly #respond: (value: unknown) => Promise<void>

  constructor(id: string, sessionId: string, request: CardRequest, respond: (value: unknown) => Promise<void>) {
    this.id = id
    this.sessionId = sessionId
    this.#respond = respond
    this.kind = 'questions' in request ? 'question' : 'approval'
    this.questions =
      'questions' in request
        ? request.questions
        : [{ id, question: request.reason ?? request.toolName, options: OUTCOMES }]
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

  close(): void {
    this.isOpen = false
    this.#closed.resolve()
  }

  closed(): Promise<void> {
    return this.#closed.promise
  }

  /** One answer for each question; a missing one is Skip. A card that has closed is answered all the same. */
  async answer(...answers: Answer[]): Promise<void> {
    await this.#respond(
      this.kind === 'approval'
        ? answers[0]
        : { answers: this.questions.map(({ id }, index) => ({ id, ...selection(answers[index]) })) },
    )
    this.close()
  }
}

function selection(answer: Answer | undefined) {
  return typeof answer === 'string' ? { selected: [answer] } : { selected: [], custom: answer?.typed }
}
