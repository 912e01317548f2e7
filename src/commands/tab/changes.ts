import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { unwatchFile, watchFile } from 'node:fs'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Place } from '../../analysis/types.ts'
import { approvalOf } from '../../host/approvals.ts'
import { carriedText } from '../../host/carrier.ts'
import { journalFile } from '../../store/journal.ts'
import type { LiveConfig } from '../../store/live-config.ts'

/** Short enough for any proxy. The page also reads ages and expiries anew this often. */
const HOLD_MS = 10_000
const FILE_INTERVAL_MS = 500

/** Notices whatever may change what a page shows. */
export class Changes {
  readonly #events = new EventEmitter().setMaxListeners(0)
  readonly #files = new Set<string>()
  readonly #start = randomUUID()
  #count = 0

  constructor(ctx: Context, config: LiveConfig) {
    config.onChange(this.#note)
    ctx.on('session/event', (_session, event) => {
      if (carriedText(event) !== undefined || approvalOf(event)) this.#note()
    })
    ctx.effect(() => () => {
      for (const file of this.#files) unwatchFile(file, this.#note)
      this.#note()
    })
  }

  /** Watches the files of a workspace that another process may change, or make. */
  watch({ dshHome, repository, checkout, workspace }: Place): void {
    const journals = [repository, workspace].map(folder => journalFile(dshHome, folder))
    for (const file of [...journals, join(checkout, '.dsh', 'grants.yml')]) {
      if (!this.#files.has(file)) watchFile(file, { persistent: false, interval: FILE_INTERVAL_MS }, this.#note)
      this.#files.add(file)
    }
  }

  /** The revision, as soon as it is another than `seen`, or else after a while. */
  async revisionAfter(seen: string | undefined): Promise<string> {
    const signal = AbortSignal.timeout(HOLD_MS)
    if (seen === this.#revision()) await once(this.#events, 'change', { signal }).catch(() => {})
    return this.#revision()
  }

  #revision(): string {
    return `${this.#start}:${this.#count}`
  }

  readonly #note = (): void => {
    this.#count++
    this.#events.emit('change')
  }
}
