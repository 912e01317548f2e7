import { unwatchFile, watchFile } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import { localPlace } from '../analysis/place.ts'
import { maskSecrets } from '../analysis/secrets.ts'
import { checkConfig, localeNamedIn, settingsOf, type Config } from '../config.ts'
import { configFilesOf } from '../host/profile.ts'
import { computed, onReconfigured } from '../host/reload.ts'
import type { Settings } from '../ledger/settings.ts'
import { MESSAGES } from '../messages/index.ts'
import { Mistake } from '../mistake.ts'
import type { Written } from '../schema.ts'
import { isFile, localeOfFiles, savedConfigs } from './config-file.ts'
import { ruleDropped, type SavedConfig } from './config-rows.ts'
import type { LiveConfig, RejectedConfig } from './live-config.ts'
import { NotYaml } from './yaml-file.ts'

const POLL_MS = 200
/** A file is read once it has been still for this long: half a file can be a valid config that lacks rules. */
const SETTLE_MS = 800

interface InForce {
  config: Config
  settings: Settings
  file?: string
}

/**
 * Follows the config files themselves. dsh's own reload misses a slow save, says nothing of a malformed file, and hands
 * over no config at all for a row with a slip in it.
 */
export class WatchedConfig implements LiveConfig {
  readonly #ctx: Context
  readonly #place = localPlace('.')
  readonly #files: string[]
  readonly #listeners: (() => void)[] = []
  /** What dsh handed over, for as long as no file accounts for it. */
  #given: unknown
  /** dsh has a config that outranks every file that we can read, from a pipe for example. */
  #isGivenFinal = false
  #inForce: InForce | undefined
  #defaults = settingsOf({})
  #rejected: RejectedConfig | undefined
  #filesAndTargets: string[] = []

  constructor(ctx: Context, given: unknown) {
    this.#ctx = ctx
    this.#given = given
    this.#files = configFilesOf(ctx, this.#place.dshHome)
    this.#update(() => this.#readAtStart())
    this.#watch()
  }

  settings = (): Settings => this.#inForce?.settings ?? this.#defaults
  source = (): string | undefined => this.#inForce?.file
  files = (): string[] => this.#filesAndTargets
  rejected = (): RejectedConfig | undefined => (this.#inForce ? this.#rejected : undefined)
  onChange = (listener: () => void): void => void this.#listeners.push(listener)

  failure = (): string | undefined => {
    if (this.#inForce || !this.#rejected) return undefined
    const words = MESSAGES[this.#defaults.locale].config
    return words.noValidConfig(words.under(this.#rejected.file, this.#rejected.problem))
  }

  /** The config in force, as it was written. */
  config(): Config {
    return this.#inForce?.config ?? {}
  }

  /** Reads the files now. */
  reload(): void {
    this.#update(() => {
      const file = this.source()
      if (file && !isFile(file)) throw new Mistake(({ config: words }) => words.gone, file)
      return savedConfigs(this.#files, this.#inForce)
    })
  }

  /** The file in force, or else the profile's. Throws a `Mistake` if an edit of it would not come into force. */
  fileToEdit(): string {
    const saved = savedConfigs(this.#files, this.#inForce).at(-1)
    const file = saved?.file ?? this.#files[0]
    if (!file || this.#isGivenFinal) throw new Mistake(({ config: words }) => words.inNoFile)
    if (saved) this.check(saved)
    return file
  }

  /** Throws a `Mistake` unless a saved config can be put in force. */
  check(saved: Written): Config {
    return checkConfig({ ...saved, value: this.#computed(saved) })
  }

  #readAtStart(): SavedConfig[] {
    try {
      const saved = savedConfigs(this.#files)
      const last = saved.at(-1)
      this.#isGivenFinal = !!last && !isDeepStrictEqual(this.#computed(last) ?? {}, this.#given ?? {})
      return saved
    } catch (error) {
      // dsh has just parsed these files, and its parser lets a little more pass.
      if (error instanceof NotYaml) return []
      throw error
    }
  }

  #update(read: () => SavedConfig[]): void {
    const before = { inForce: this.#inForce, rejected: this.#rejected }
    this.#filesAndTargets = [...new Set([...this.#files, ...this.#files.map(this.#place.realPath)])]
    try {
      const saved = read()
      this.#adopt(this.#isGivenFinal ? undefined : saved.at(-1))
      this.#reject(outrankedRuleIn(saved))
    } catch (error) {
      this.#reject(error instanceof Mistake ? error : new Mistake(() => (error as Error).message))
    }
    const isNews = !isDeepStrictEqual(this.#rejected, before.rejected)
    if (isNews && this.#rejected) this.#print(this.#rejected)
    if (isNews || this.#inForce !== before.inForce) for (const listener of this.#listeners) listener()
  }

  #adopt(saved: SavedConfig | undefined): void {
    const config = saved ? this.check(saved) : checkConfig({ value: this.#given })
    if (saved) this.#given = undefined
    const file = saved?.file
    if (this.#inForce && file === this.source() && isDeepStrictEqual(config, this.config())) return
    this.#inForce = { config, file, settings: settingsOf(config, file) }
  }

  #reject(mistake: Mistake | undefined): void {
    if (!this.#inForce) {
      const locale = localeOfFiles(this.#files) ?? localeNamedIn(JSON.stringify(this.#given ?? {}))
      this.#defaults = settingsOf({ locale })
    }
    const { locale } = this.settings()
    this.#rejected = mistake && {
      file: mistake.file ?? MESSAGES[locale].config.invalid,
      problem: maskSecrets(mistake.withoutFile(locale)),
    }
  }

  #print({ file, problem }: RejectedConfig): void {
    const words = MESSAGES[this.settings().locale].config
    process.stderr.write(`${this.failure() ?? words.rejected(words.under(file, problem))}\n`)
  }

  #computed({ value, file }: Written): unknown {
    try {
      return computed(this.#ctx, value)
    } catch (error) {
      throw new Mistake(({ config: words }) => words.failedExpression(String(error)), file)
    }
  }

  #watch(): void {
    let timer: NodeJS.Timeout | undefined
    const reloadOnceStill = (): void => {
      clearTimeout(timer)
      timer = setTimeout(() => this.reload(), SETTLE_MS).unref()
    }
    onReconfigured(this.#ctx, config => {
      this.#given = config
      if (this.#files.length > 0) reloadOnceStill()
      else this.reload()
    })
    this.#ctx.effect(() => {
      // Polling by name sees every kind of save, through links and on network disks too.
      for (const file of this.#files) watchFile(file, { interval: POLL_MS, persistent: false }, reloadOnceStill)
      return () => {
        clearTimeout(timer)
        for (const file of this.#files) unwatchFile(file, reloadOnceStill)
      }
    })
  }
}

function outrankedRuleIn(saved: SavedConfig[]): Mistake | undefined {
  const last = saved.at(-1)
  for (const { value, file } of saved.slice(0, -1)) {
    const rule = ruleDropped(value, last?.value)
    if (last && rule) return new Mistake(({ config: words }) => words.outranked(rule, last.file), file)
  }
  return undefined
}
