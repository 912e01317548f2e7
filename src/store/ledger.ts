import type { EventEmitter } from 'node:events'
import type { Context as Cordis } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Session } from '@deepseek-ai/dsh-session'
import { localPlace, withWorktrees } from '../analysis/place.ts'
import type { Place } from '../analysis/types.ts'
import { appendEntry } from '../host/carrier.ts'
import { modeOf } from '../host/mode.ts'
import { ownUrlsOf } from '../host/address.ts'
import { flush, workspaceOf } from '../host/sessions.ts'
import type { Entry, HeldGrant, Mode } from '../ledger/entry.ts'
import { unexpired } from '../ledger/held.ts'
import { revokeEntry } from '../ledger/records.ts'
import type { Budget, Grants, Situation } from '../ledger/state.ts'
import { step, type Happening, type Step } from '../ledger/step.ts'
import { NO_GRANTS } from '../projection/grants.ts'
import { newId } from '../projection/index.ts'
import { folderOf } from '../rules/folders.ts'
import type { LiveConfig } from './live-config.ts'
import { PolicyFile } from './policy-file.ts'
import { Workspace } from './workspace.ts'

export interface Sources {
  ctx: Cordis
  config: LiveConfig
  /** Fires when a waiting call may have a new answer. */
  events: EventEmitter<{ change: [] }>
  grantsOf(session: Session): Grants
  budgetOf(session: Session): Budget
}

/** Reads and writes one root session's log, and its workspace's journal. */
export class Ledger {
  readonly root: Agent
  readonly #sources: Sources
  readonly #policyFile = new PolicyFile()
  #place: Place
  #workspace: Workspace

  constructor(sources: Sources, root: Agent) {
    this.#sources = sources
    this.root = root
    this.#place = localPlace(workspaceOf(root.session))
    this.#workspace = new Workspace(this.#place)
  }

  /** As of the last `refresh`. */
  get place(): Place {
    return this.#place
  }

  /** Takes in a new repository or worktree, an edit of its policy, and where dsh and its config are. */
  async refresh(): Promise<void> {
    const { ctx, config } = this.#sources
    const ownUrls = this.#place.ownUrls.length > 0 ? this.#place.ownUrls : ownUrlsOf(ctx)
    const place = { ...withWorktrees(this.#place), configFiles: config.files(), ownUrls }
    if (place.repository !== this.#place.repository) this.#workspace = new Workspace(place)
    this.#place = place
    await this.#policyFile.refresh(place)
  }

  get grants(): Grants {
    return this.#sources.grantsOf(this.root.session)
  }

  get budget(): Budget {
    return this.#sources.budgetOf(this.root.session)
  }

  get mode(): Mode {
    return modeOf(this.#sources.ctx, this.root.session, this.grants)
  }

  /** The session's grants, then the workspace's. */
  held(): HeldGrant[] {
    return unexpired([...this.grants.held, ...this.#workspace.grants().held], Date.now())
  }

  /** All that the engine needs, as it stands now. */
  situation(mode: Mode = this.mode): Situation {
    const { config } = this.#sources
    const { grants: session, budget } = this
    let [workspace, failure] = [NO_GRANTS, config.failure()]
    try {
      workspace = this.#workspace.grants()
    } catch (error) {
      failure ??= (error as Error).message
    }
    const [settings, policy, folder] = [config.settings(), this.#policyFile.current, folderOf(this.#place)]
    return {
      state: { budget, session, workspace },
      context: { time: Date.now(), mode, settings, policy, folder, failure, newId },
    }
  }

  /** Runs the engine and appends its entries in one tick, so that parallel calls can't overshoot the budget. */
  apply(happening: Happening, mode?: Mode): Step {
    const { state, context } = this.situation(mode)
    const result = step(state, happening, context)
    this.append(result.entries)
    return result
  }

  /** The journal goes first: if it can't be written, the log must not say that it was. */
  append(entries: Entry[]): void {
    const lasting = entries.filter(entry => entry.kind === 'trust' || ('scope' in entry && entry.scope === 'workspace'))
    if (lasting.length > 0) this.#workspace.append(lasting)
    for (const entry of entries) appendEntry(this.root.session, entry, this.budget)
    if (entries.some(({ kind }) => kind !== 'decision' && kind !== 'card')) this.#sources.events.emit('change')
  }

  revoke(grants: Omit<HeldGrant, 'time'>[]): void {
    this.append(grants.map(grant => revokeEntry(grant, Date.now())))
  }

  flush(): Promise<void> {
    return flush(this.#sources.ctx, this.root.session)
  }
}
