import { randomBytes } from 'node:crypto'
import { EventEmitter } from 'node:events'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Session } from '@deepseek-ai/dsh-session'
import { appendEntry } from '../host/carrier.ts'
import { registerProjection } from '../host/projections.ts'
import { flush, rootOf, trackRoots, workspaceOf } from '../host/sessions.ts'
import { settingOf } from '../host/setting.ts'
import type { LedgerState } from '../ledger/decide.ts'
import type { Entry, GrantEntry, HeldGrant, RevokeEntry, Scope, Mode } from '../ledger/entry.ts'
import type { Settings } from '../ledger/settings.ts'
import type { Budget, Grants } from '../ledger/state.ts'
import { localPlace } from '../rules/index.ts'
import type { Offer, Place } from '../analysis/types.ts'
import { budgetProjection, grantsProjection } from '../projection/index.ts'
import { Journal } from './journal.ts'

/** Registers the projections, and hands out each root session's ledger. */
export class Ledgers {
  /** Fires when a waiting call may have a new answer. */
  readonly events = new EventEmitter<{ change: [] }>().setMaxListeners(0)
  readonly ctx: Context
  readonly settings: Settings
  readonly grantsOf: (session: Session) => Grants
  readonly budgetOf: (session: Session) => Budget
  readonly #byRoot = new WeakMap<Agent, Ledger>()

  constructor(ctx: Context, settings: Settings) {
    this.ctx = ctx
    this.settings = settings
    trackRoots(ctx)
    this.grantsOf = registerProjection(ctx, grantsProjection)
    this.budgetOf = registerProjection(ctx, budgetProjection, { hardLimit: settings.hardLimit })
  }

  of(agent: Agent): Ledger {
    const root = rootOf(this.ctx, agent)
    let ledger = this.#byRoot.get(root)
    if (!ledger) this.#byRoot.set(root, (ledger = new Ledger(this, root)))
    return ledger
  }
}

/** Reads and writes one root session's log, and its workspace's journal. It keeps no state of its own. */
export class Ledger {
  readonly root: Agent
  readonly place: Place
  readonly journal: Journal
  readonly #ledgers: Ledgers

  constructor(ledgers: Ledgers, root: Agent) {
    this.#ledgers = ledgers
    this.root = root
    this.place = localPlace(workspaceOf(root.session))
    this.journal = new Journal(this.place)
  }

  get grants(): Grants {
    return this.#ledgers.grantsOf(this.root.session)
  }

  get budget(): Budget {
    return this.#ledgers.budgetOf(this.root.session)
  }

  setting(): Mode {
    return settingOf(this.#ledgers.ctx, this.root.session, this.grants)
  }

  state(): LedgerState {
    return { budget: this.budget, sessionGrants: this.grants.held, workspaceGrants: () => this.journal.grants().held }
  }

  append(entry: Entry, turn: number = this.budget.turn): void {
    appendEntry(this.root.session, entry, { turn, running: true })
    if (entry.kind !== 'decision' && entry.kind !== 'card') this.#ledgers.events.emit('change')
  }

  grant(offers: Offer[], scope: Scope, callId?: string): HeldGrant[] {
    const time = Date.now()
    const entries = offers.map((offer): GrantEntry => ({ kind: 'grant', id: newId(), ...offer, scope, time, callId }))
    this.#write(entries)
    return entries
  }

  revoke(grants: HeldGrant[]): void {
    this.#write(grants.map(({ id, pattern, scope }) => ({ kind: 'revoke', id, pattern, scope, time: Date.now() })))
  }

  flush(): Promise<void> {
    return flush(this.#ledgers.ctx, this.root.session)
  }

  /** The journal goes first: if it can't be written, the log must not say that it was. */
  #write(entries: (GrantEntry | RevokeEntry)[]): void {
    const lasting = entries.filter(entry => entry.scope === 'workspace')
    if (lasting.length > 0) this.journal.append(lasting)
    for (const entry of entries) this.append(entry)
  }
}

function newId(): string {
  return randomBytes(4).toString('hex')
}
