import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { dshOf, environment, type Host } from './hosts.ts'
import { installInto, remove, scratchFolder } from './install.ts'
import { Model, type Script } from './model.ts'
import { output, Process, type Exit } from './process.ts'
import { Web } from './web.ts'

export type Profile = 'web' | 'headless' | 'sdk' | 'sdk-minimal' | 'acp'

export interface Settings {
  /** The plugin's config. */
  config?: object
  /** More rows for the profiles' `cordis.patch.yml`. */
  patch?: object[]
}

export interface DshOptions extends Settings {
  /** By default the main host. */
  host?: Host
  /** The profiles that get the plugin and the settings. By default `web` and `headless`. */
  profiles?: Profile[]
  /** dsh 0.2's optional bundles, named without `@deepseek-ai/dsh-experimental-`: `tool-worktree`. */
  bundles?: string[]
  mode?: 'read-only' | 'workspace-write' | 'danger-full-access'
  /** False gives a dsh to which the plugin was never added. */
  plugin?: boolean
}

/** One line of `--dump --json`. */
export type Row = { kind: string } & Record<string, unknown>

/** A real dsh with a scratch home, a scratch workspace and a scripted model. */
export class Dsh {
  readonly folder = scratchFolder()
  readonly home = join(this.folder, 'home')
  readonly workspace = join(this.folder, 'workspace')
  readonly model: Model
  readonly host: Host
  readonly env: NodeJS.ProcessEnv
  readonly #profiles: Profile[]
  readonly #processes: Process[] = []

  private constructor(
    model: Model,
    { host = '0.2', profiles = ['web', 'headless'], mode = 'workspace-write' }: DshOptions,
  ) {
    this.model = model
    this.host = host
    this.#profiles = profiles
    this.env = {
      ...environment(host, this.home),
      DSH_PERMISSION_MODE: mode,
      DEEPSEEK_BASE_URL: model.url,
      DEEPSEEK_API_KEY: 'scripted',
      // A killed dsh leaves its temporary files behind.
      TMPDIR: join(this.folder, 'tmp'),
    }
    mkdirSync(join(this.folder, 'tmp'))
    mkdirSync(this.workspace)
  }

  static async create(options: DshOptions = {}): Promise<Dsh> {
    const dsh = new Dsh(await Model.start(), options)
    for (const profile of options.plugin === false ? [] : dsh.#profiles) {
      await installInto(dsh.home, dsh.host, profile)
      dsh.#addBundles(profile, options.bundles ?? [])
    }
    dsh.configure(options)
    return dsh
  }

  /** Rewrites the user's patch file, which a running dsh reloads. */
  configure({ config, patch = [] }: Settings): void {
    const rows = config ? [{ id: 'grant-ledger', config }, ...patch] : patch
    for (const profile of this.#profiles) {
      const folder = join(this.home, 'profiles', profile)
      mkdirSync(folder, { recursive: true })
      // Renamed into place, so that dsh never reloads half a file.
      writeFileSync(join(this.folder, 'patch'), JSON.stringify(rows, undefined, 2))
      renameSync(join(this.folder, 'patch'), join(folder, 'cordis.patch.yml'))
    }
  }

  /** Starts a `dsh web`. Several can share the home. */
  async web(): Promise<Web> {
    const web = new Web(this)
    await web.start()
    return web
  }

  headless(task: string, script: Script): Promise<Exit> {
    this.model.on(task, script)
    return this.run('--profile', 'headless', task)
  }

  /** The rows of `dsh web --dump --json`, by default of the newest session. */
  async dump(sessionId?: string): Promise<Row[]> {
    const text = await output(this.run('web', '--dump', ...(sessionId ? [sessionId] : []), '--json'))
    return text
      .split('\n')
      .filter(Boolean)
      .map(line => JSON.parse(line))
  }

  async decisions(sessionId?: string): Promise<Row[]> {
    return (await this.dump(sessionId)).filter(row => row.kind === 'decision')
  }

  /** Runs `dsh-grant-ledger`, as installed in the web profile. */
  cli(...args: string[]): Promise<Exit> {
    return this.exec(join(this.home, 'profiles/web/node_modules/.bin/dsh-grant-ledger'), args).exited
  }

  /** Runs `dsh` to its end. */
  run(...args: string[]): Promise<Exit> {
    return this.spawn(...args).exited
  }

  spawn(...args: string[]): Process {
    return this.exec(dshOf(this.host), args)
  }

  /** Starts any program in the workspace, with this dsh's environment. */
  exec(program: string, args: string[]): Process {
    const started = new Process(program, args, { cwd: this.workspace, env: this.env })
    this.#processes.push(started)
    return started
  }

  /** The text of a file in the workspace, if it exists. */
  file(path: string): string | undefined {
    const file = join(this.workspace, path)
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined
  }

  async close(): Promise<void> {
    await Promise.all(this.#processes.map(each => each.kill()))
    this.model.close()
    remove(this.folder)
  }

  #addBundles(profile: Profile, bundles: string[]): void {
    const file = join(this.home, 'profiles', profile, 'package.json')
    const manifest = JSON.parse(readFileSync(file, 'utf8'))
    manifest.dsh.profile.bundles.push(...bundles.map(name => `@deepseek-ai/dsh-experimental-${name}`))
    writeFileSync(file, JSON.stringify(manifest, undefined, 2))
  }
}
