import type { Context } from '@deepseek-ai/cordis'
import { registerCommand } from './host/commands.ts'
import { profileOf } from './host/profile.ts'
import { hostVersion } from './host/requirements.ts'
import { joinSentences, MESSAGES } from './messages/index.ts'
import { messageOf } from './mistake.ts'
import type { LiveConfig } from './store/live-config.ts'

/** Denies every call while the gate is not running. It touches no session, so dsh can still chat. */
export class StandIn {
  /** Why the gate can't run, once that is known. */
  reason: string | undefined
  readonly #ctx: Context
  readonly #config: LiveConfig
  #isOnDuty = true
  #stopExplaining: (() => unknown) | undefined

  constructor(ctx: Context, config: LiveConfig) {
    this.#ctx = ctx
    this.#config = config
    ctx.on(
      'tools/pre-execute',
      async (_call, next) => (this.#isOnDuty ? { kind: 'deny', reason: this.#why() } : next()),
      { prepend: true },
    )
  }

  /** Leaves the calls to the gate, until the returned function is called. */
  standDown(): () => void {
    this.#stopExplaining?.()
    this.#isOnDuty = false
    this.reason = undefined
    return () => void (this.#isOnDuty = true)
  }

  /** Tells the user why the gate can't run: on stderr, in each denial and in `/grants`. */
  explain(error: unknown): void {
    const { locale } = this.#config.settings()
    const words = MESSAGES[locale].config
    const reason = joinSentences([
      words.unsupportedHost(hostVersion(this.#ctx), messageOf(error, locale)),
      words.removal(profileOf(this.#ctx) ?? 'web'),
    ])
    this.#isOnDuty = true
    this.reason = reason
    process.stderr.write(`${reason}\n`)

    this.#stopExplaining?.()
    this.#stopExplaining = this.#ctx.plugin((scope: Context) => {
      registerCommand(scope, {
        name: 'grants',
        description: words.whyDenied,
        handler: () => ({ kind: 'error', text: reason }),
      })
      // Either way of denying may be the thing that is broken.
      scope.inject(['tools'], ({ tools }) => void tools.guard?.(() => reason))
    }).dispose
  }

  #why(): string {
    return this.reason ?? MESSAGES[this.#config.settings().locale].config.starting
  }
}
