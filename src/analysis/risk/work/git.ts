import { execFile } from 'node:child_process'
import { dirname } from 'node:path'
import { promisify } from 'node:util'

const run = promisify(execFile)

/** More than this takes long enough to parse that dsh would feel it. */
const MAX_OUTPUT = 32 * 1024 * 1024

const OPTIONS = ['--no-optional-locks', '-c', 'core.fsmonitor=', '-c', 'core.hooksPath=/dev/null']
const ENVIRONMENT = {
  // A partial clone would fetch what it lacks, through programs that its config names.
  GIT_ALLOW_PROTOCOL: '',
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  LC_ALL: 'C',
}

/** Asks git about one checkout. It writes nothing, and runs no program that the repository names. */
export class Git {
  readonly root: string
  private signal: AbortSignal
  private tracked = new Map<string, boolean>()

  constructor(root: string, signal: AbortSignal) {
    this.root = root
    this.signal = signal
  }

  async text(...args: string[]): Promise<string> {
    // Not `cwd`, where Windows would look for git.exe first.
    const { stdout } = await run('git', [...OPTIONS, '-C', this.root, ...args], {
      env: { ...process.env, ...ENVIRONMENT, GIT_CEILING_DIRECTORIES: dirname(this.root) },
      signal: this.signal,
      maxBuffer: MAX_OUTPUT,
      windowsHide: true,
    })
    return stdout
  }

  /** The lines of its output, or the records if `-z` is given. */
  async list(...args: string[]): Promise<string[]> {
    return (await this.text(...args)).split(args.includes('-z') ? '\0' : '\n').filter(Boolean)
  }

  /** `status` hashes files through their filters, so each is switched off. */
  async status(...args: string[]): Promise<string[]> {
    const filters = (await this.list('config', '-z', '--name-only', '--list')).filter(key => key.startsWith('filter.'))
    if (filters.some(key => key.includes('='))) throw new Error('A filter with "=" in its name cannot be switched off')
    const off = filters.flatMap(key => ['-c', `${key}=`])
    // A submodule has filters of its own, so git must not look inside it.
    const status = ['status', '-z', '--porcelain=v2', '--no-renames', '--ignore-submodules=all']
    return this.list(...off, '--literal-pathspecs', ...status, ...args)
  }

  async tracks(folder: string): Promise<boolean> {
    if (!this.tracked.has(folder)) {
      this.tracked.set(folder, (await this.text('--literal-pathspecs', 'ls-files', '--', folder)) !== '')
    }
    return this.tracked.get(folder)!
  }

  /** The commit that a name stands for, if any. */
  async commit(name: string): Promise<string | undefined> {
    if (name.startsWith('-')) return undefined
    const [id] = await this.list('rev-parse', '--revs-only', `${name}^{commit}`)
    return id
  }
}
