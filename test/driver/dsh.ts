import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { dshOf, environment, type Host } from './hosts.ts'
import { installInto, remove, scratchFolder } from './install.ts'
import { Model, type Script } from './model.ts'
import { output, Process, type Exit } from './process.ts'
import { Rpc } from './rpc.ts'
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

  /** Starts a profile that serves a program on stdio. */
  rpc(profile: 'acp' | 'sdk' | 'sdk-minimal'): Rpc {
    return new Rpc(this.exec(dshOf(this.host), ['--profile', profile], { hasInput: true }))
  }

  /** A whole turn in a new session, as dsh's SDKs ask for one. */
  async sdk(profile: 'sdk' | 'sdk-minimal', text: string, script: Script): Promise<void> {
    const [rpc, sessionId] = [this.rpc(profile), randomUUID()]
    this.model.on(text, script)
    await rpc.request('initialize', { cwd: this.workspace, provider: 'deepseek-official', model: 'deepseek-v4-flash' })
    await rpc.request('session/prompt', { sessionId, contentBlocks: [{ type: 'text', text }] })
    await rpc.request('session/wait', { sessionId })
  }

  /** The rows of `dsh-grant-ledger dump --json`, by default of the newest session. */
  async dump(sessionId?: string): Promise<Row[]> {
    const text = await output(this.cli('dump', ...(sessionId ? [sessionId] : []), '--json'))
    return text
      .split('\n')
      .filter(Boolean)
      .map(line => JSON.parse(line))
  }

  async decisions(sessionId?: string): Promise<Row[]> {
    return (await this.dump(sessionId)).filter(row => row.kind === 'decision')
  }

  /** Runs `dsh-grant-ledger`, as installed in the first profile. */
  cli(...args: string[]): Promise<Exit> {
    return this.exec(join(this.home, 'profiles', this.#profiles[0]!, 'node_modules/.bin/dsh-grant-ledger'), args).exited
  }

  /** Runs `dsh` to its end. */
  run(...args: string[]): Promise<Exit> {
    return this.spawn(...args).exited
  }

  spawn(...args: string[]): Process {
    return this.exec(dshOf(this.host), args)
  }

  /** Starts any program in the workspace, with this dsh's environment. */
  exec(program: string, args: string[], { hasInput = false } = {}): Process {
    const started = new Process(program, args, { cwd: this.workspace, env: this.env, hasInput })
    this.#processes.push(started)
    return started
  }

  /** The text of a file in the workspace, if it exists. */
  file(path: string): string | undefined {
    const file = join(this.workspace, path)
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined
  }

  /** Writes files into the workspace, by their paths. */
  put(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.workspace, path)), { recursive: true })
      writeFileSync(join(this.workspace, path), text)
    }
  }

  /** Writes files, and commits all that is in the workspace, which becomes a repository if it isn't one. */
  async commit(files: Record<string, string> = {}): Promise<void> {
    this.put(files)
    const git = 'git -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false'
    await output(this.exec('sh', ['-c', `git init -q && git add . && ${git} commit -q --allow-empty -m Test`]).exited)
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
