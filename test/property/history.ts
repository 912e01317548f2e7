import * as fc from 'fast-check'
import { Host } from '../integration/host.ts'
import { bash, escalated, read, tool, write } from '../integration/scripted.ts'

/** Every config denies this call. */
export const FORBIDDEN = 'git push origin main'

/** Another plugin's guard stops a write to this file. */
const GUARDED = 'guarded.txt'

export const CALLS = [
  bash('ls'),
  read('a.txt'),
  write('a.txt'),
  write('b.txt'),
  write('deploy/site.yml'),
  bash('npm test'),
  bash('npm ci'),
  bash('npm test && npm publish'),
  bash('rm -rf dist'),
  bash('terraform destroy'),
  bash(FORBIDDEN),
  bash(`npm test; ${FORBIDDEN}`),
  tool('mcp__docs__publish'),
  escalated('npm ci'),
  write(GUARDED),
]
const RULES = ['bash', 'bash(npm test *)', 'bash(npm publish *)', 'bash(git push *)', 'write', 'mcp__docs__*']

const pick = fc.constantFrom

export const configs = fc.record(
  {
    deny: fc.constant(['bash(git push *)']),
    askFor: pick('changes', 'mcp', 'nothing'),
    hardLimit: fc.integer({ min: 1, max: 4 }),
    ask: fc.subarray(['bash(npm publish *)', 'write(deploy/**)']),
    allow: fc.subarray(['bash(git *)', 'bash(npm ci *)']),
    exclude: fc.subarray(['bash(npm test *)']),
    resetOnUserMessage: fc.boolean(),
    resetOnConfirm: fc.boolean(),
    count: pick('distinct', 'calls'),
  },
  { requiredKeys: ['deny', 'askFor', 'hardLimit'] },
)

/** How the user answers whatever cards an action raises. */
const answers = fc.record({
  permission: pick('Allow for this session', 'Allow in this workspace', 'Allow once', 'Deny', 'typed'),
  budget: pick('more', 'Allow the rest of this turn', 'Stop', 'typed'),
  leave: fc.oneof({ arbitrary: fc.constant(undefined), weight: 8 }, pick('dismiss', 'cancel')),
})

const action = (kind, fields = {}, weight = 1) => ({
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
  weight,
})
const calls = fc.array(pick(...CALLS), { minLength: 1, maxLength: 4 })

const ACTIONS = {
  work: action('work', { calls, answers }, 8),
  delegate: action('delegate', { calls, answers, depth: fc.integer({ min: 1, max: 2 }) }, 2),
  parallel: action('parallel', { call: pick(...CALLS), answers, width: fc.integer({ min: 2, max: 4 }) }, 2),
  say: action('say', { text: pick('go on', 'confirm', "don't confirm") }, 3),
  goal: action('goal', { round: fc.integer({ min: 1, max: 2 }) }),
  allow: action(
    'allow',
    { verb: pick('allow', 'allow', 'deny'), rule: pick(...RULES), flag: pick('', ' --workspace') },
    2,
  ),
  revoke: action('revoke', { index: fc.nat(3) }, 2),
  mode: action('mode', { sandbox: pick('workspace-write', 'danger-full-access'), policy: pick('ask', 'never') }),
  reconfigure: action('reconfigure', { config: configs }),
  fork: action('fork'),
  crash: action('crash'),
}

/** Histories of every kind of action but those named. */
export function histories(...without) {
  const actions = Object.entries(ACTIONS).flatMap(([kind, arbitrary]) => (without.includes(kind) ? [] : arbitrary))
  return fc.record({
    config: configs,
    actions: fc.array(fc.oneof(...actions), { minLength: 3, maxLength: 14, size: 'max' }),
  })
}

/** Plays a history on dsh's real services. */
export class Run {
  /** For each action, what the model got back and which cards the user saw. */
  trace = []

  /** Calls `after` at each action's end, and resolves to what `inspect` makes of the finished run. */
  static async play({ config, actions }, inspect, after) {
    const run = new Run()
    run.host = new Host({ config })
    try {
      await run.host.start()
      run.#guard()
      run.chat = await run.host.open()
      await run.chat.say('hello')
      for (const [index, action] of actions.entries()) {
        const shown = run.host.user.cards.length
        run.answerWith(action.answers)
        const results = (await run[action.kind](action)) ?? []
        run.trace.push({ results, cards: run.host.user.cards.slice(shown).map(card => card.options) })
        await after?.(run, index)
      }
      return await inspect(run)
    } finally {
      await run.host.close()
    }
  }

  answerWith(given) {
    this.host.user.onCard = card => this.#answer(card, given)
  }

  work({ calls }) {
    this.working = [this.chat]
    return this.#stored(this.chat.work(calls))
  }

  async delegate({ calls, depth }) {
    let child = this.chat
    for (let level = 0; level < depth; level++) child = await child.subagent()
    this.working = [child]
    return this.#stored(child.say('confirm', calls))
  }

  async parallel({ call, width }) {
    this.working = await Promise.all(Array.from({ length: width }, () => this.chat.subagent()))
    // The subagents race, and share a call id as real ones may. Only who got which result is left to chance.
    const results = await this.#stored(
      Promise.all(this.working.map(child => child.say('task', { ...call, id: 'shared' }))),
    )
    return results.flat().toSorted()
  }

  say({ text }) {
    return this.chat.say(text)
  }

  goal({ round }) {
    return this.chat.prompt({ kind: 'goal', goalId: 'goal-1', revision: 1, round }, 'Next round.')
  }

  async allow({ verb, rule, flag }) {
    await this.chat.command(`/grants ${verb} ${rule}${flag}`)
  }

  async revoke({ index }) {
    const grants = this.chat.entries('grant')
    if (grants.length > 0) await this.chat.command(`/grants revoke ${grants[index % grants.length].id}`)
  }

  async mode({ sandbox, policy }) {
    this.chat.session.append('sandbox/mode', { mode: sandbox })
    this.chat.session.append('approval/policy', { policy })
    await this.#stored()
  }

  async reconfigure({ config }) {
    await this.host.reconfigure(config)
  }

  async fork() {
    this.chat = await this.chat.fork()
    await this.#stored()
  }

  async crash() {
    await this.host.crash()
    this.#guard()
    this.chat = await this.host.resume(this.chat.id)
  }

  #guard() {
    this.host.ctx.tools.guard(exec => (exec.arguments.file_path === GUARDED ? 'Guarded.' : undefined))
  }

  /** dsh stores these events a moment later by itself; a kill before then would be a different history. */
  async #stored(work) {
    const result = await work
    await this.host.ctx.sessions.flush(this.chat.session)
    return result
  }

  #answer(card, answers) {
    if (answers.leave === 'dismiss') return card.dismiss()
    if (answers.leave === 'cancel' && this.working.length === 1) this.working[0].agent.cancel({ kind: 'user' })
    card.answer(
      ...card.questions.map(({ options }, index) => {
        const id = card.kinds[index]
        if (answers[id] === 'typed') return { typed: 'confirm' }
        return options.find(option => option.label === answers[id])?.label ?? options[0].label
      }),
    )
  }
}
