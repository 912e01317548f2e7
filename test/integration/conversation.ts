import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { entryOf, toCarrier } from '../../src/host/carrier.ts'

export const AGENT_OPTIONS = { provider: 'scripted', model: 'scripted' }

const textOf = content => content.map(block => block.text ?? textOf(block.content ?? [])).join('')
const message = (text, source) => createUserMessage({ content: [{ type: 'text', text }], source })

export const entriesIn = events => events.flatMap(event => entryOf(event) ?? [])

/** One agent, as its user and its log see it. A step is a call, or a list of calls that the model makes at once. */
export class Conversation {
  constructor(host, handle) {
    this.host = host
    this.handle = handle
    this.agent = handle.agent
    this.session = handle.agent.session
    this.id = handle.agent.id
  }

  /** Resolves to each call's result: `ran`, or the error that the model reads. */
  async prompt(source, text, ...steps) {
    const start = this.session.seq
    this.host.model.steps.set(
      this.id,
      steps.map(step => [step].flat()),
    )
    this.agent.followup(message(text, source))
    await this.agent.whenIdle()
    const events = this.session.events.slice(start)
    const failure = events.find(event => event.type === 'turn/end' && event.data.reason.kind === 'error')
    if (failure) throw new Error(failure.data.reason.error.message)
    return events.filter(event => event.type === 'tool/result').map(event => textOf(event.data.message.content))
  }

  say(text, ...steps) {
    return this.prompt({ kind: 'user' }, text, ...steps)
  }

  /** More steps with no word from the user. */
  work(...steps) {
    return this.prompt({ kind: 'plugin', plugin: 'test' }, 'Carry on.', ...steps)
  }

  /** A message sent while the agent works: `steer` for its next step, `followup` for its next turn. */
  interject(text, how = 'steer') {
    this.agent[how](message(text, { kind: 'user' }))
  }

  /** A call outside the agent loop, which would otherwise gate its calls one at a time. */
  call(call, more = {}) {
    return this.host.call(call, { agent: this.agent, ...more })
  }

  async command(line) {
    return (await this.host.ctx.commands.execute(this.agent, line, [], new AbortController().signal)).result
  }

  async subagent() {
    const child = await this.host.open({ meta: { origin: 'subagent', parentSession: this.id } })
    child.session.append('approval/policy', { policy: 'never', source: 'delegation' })
    return child
  }

  fork() {
    const seed = this.session.events
    return this.host.open({ seed, meta: { parentSession: this.id, seedLength: seed.length } })
  }

  /** Appends an entry's carrier with any text in it. */
  forge(text) {
    this.session.append('hook/result', { ...toCarrier({ kind: 'revoke' }, 1), stderrSummary: text })
  }

  entries(kind) {
    return entriesIn(this.session.events).filter(entry => !kind || entry.kind === kind)
  }

  /** Each decision as `verdict by`. */
  verdicts() {
    return this.entries('decision').map(({ verdict, by }) => `${verdict} ${by}`)
  }

  notices() {
    return this.session.events
      .filter(event => event.type === 'user/message' && event.data.source.plugin === 'dsh-grant-ledger')
      .map(event => textOf(event.data.content))
  }

  get projections() {
    const { grantLedgerGrants: grants, grantLedgerBudget: budget } = this.host.ctx.sessionProjections.snapshot(
      this.session,
    ).values
    return { grants, budget }
  }
}
