import { LlmAdapter } from '@deepseek-ai/dsh-llm'
import { UserQuestionError } from '@deepseek-ai/dsh-user-questions'

export const bash = (command, more = {}) => ({ name: 'bash', args: { command, ...more } })
export const write = file_path => ({ name: 'write', args: { file_path, content: 'new text' } })
export const read = file_path => ({ name: 'read', args: { file_path } })
export const tool = (name, args = {}) => ({ name, args })
export const escalated = (command, mode = 'danger-full-access') =>
  bash(command, { sandbox_permissions: mode, justification: 'It needs the network.' })
/** Writes to as many files, from `file<first>.txt` on. */
export const writes = (count, first = 0) =>
  Array.from({ length: count }, (_, index) => write(`file${first + index}.txt`))

/** Makes the calls of each session's queued steps, then says that it is done. */
export class Model extends LlmAdapter {
  steps = new Map()
  requests = []

  async resolveModel(provider, id) {
    return { provider, id, name: id }
  }

  async *stream(request) {
    this.requests.push(request)
    const calls = this.steps.get(request.sessionId)?.shift() ?? []
    const blocks = calls.map(({ id = crypto.randomUUID(), name, args }) => ({
      type: 'tool-call',
      id,
      name,
      arguments: JSON.stringify(args),
    }))
    for (const [index, block] of (calls.length > 0 ? blocks : [{ type: 'text', text: 'Done.' }]).entries()) {
      yield { type: 'block-start', index, blockType: block.type }
      yield { type: 'block-end', index, block }
    }
    yield { type: 'finish', reason: { kind: calls.length > 0 ? 'tool-calls' : 'stop' } }
  }
}

/** Answers cards from `replies`, or else by `onCard`, or else leaves them open for `nextCard`. */
export class User {
  cards = []
  replies = []
  onCard
  #taken = 0
  #shown = Promise.withResolvers()

  will(...replies) {
    this.replies.push(...replies)
  }

  /** The next card that was left open. */
  async nextCard() {
    const left = () => this.cards.filter(card => card.leftOpen)
    while (left().length <= this.#taken) await this.#shown.promise
    return left()[this.#taken++]
  }

  ask({ questions, agent, signal }) {
    const { promise, resolve, reject } = Promise.withResolvers()
    const card = {
      questions,
      signal,
      session: agent.id,
      kinds: questions.map(question => question.id.replace('grant-ledger.', '')),
      options: questions.flatMap(question => question.options.map(option => option.label)),
      detail: questions[0].detail,
      /** A reply for each question: an option's label, `{ typed }`, or undefined to skip it. */
      answer: (...replies) =>
        resolve({
          answers: questions.map(({ id }, index) => {
            const reply = replies[index]
            return typeof reply === 'string' ? { id, selected: [reply] } : { id, selected: [], custom: reply?.typed }
          }),
        }),
      dismiss: () => reject(new UserQuestionError('dismissed', 'ASK_CANCELLED')),
    }
    this.cards.push(card)
    if (this.replies.length > 0) card.answer(...[this.replies.shift()].flat())
    else if (this.onCard) this.onCard(card)
    else {
      card.leftOpen = true
      this.#shown.resolve()
      this.#shown = Promise.withResolvers()
    }
    return promise
  }
}
