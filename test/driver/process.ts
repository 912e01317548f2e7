import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { Watch } from './watch.ts'

export interface Exit {
  code: number | null
  stdout: string
  stderr: string
}
export interface Place {
  cwd: string
  env?: NodeJS.ProcessEnv
  /** Keeps stdin open, for `write`. */
  hasInput?: boolean
}

const running = new Set<ChildProcess>()
process.on('exit', () => running.forEach(child => child.kill('SIGKILL')))

/** A child process whose output is kept. It never outlives this one. */
export class Process {
  stdout = ''
  stderr = ''
  readonly exited: Promise<Exit>
  readonly #child: ChildProcess
  readonly #watch = new Watch()

  constructor(program: string, args: string[], { hasInput, ...place }: Place) {
    const child = (this.#child = spawn(program, args, {
      ...place,
      stdio: [hasInput ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    }))
    running.add(child)
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]!.setEncoding('utf8').on('data', (text: string) => {
        this[stream] += text
        this.#watch.changed()
      })
    }
    this.exited = once(child, 'close').then(([code]) => {
      running.delete(child)
      this.#watch.end(new Error(`${[program, ...args].join(' ')} exited with ${code}\n${this.stdout}${this.stderr}`))
      return { code, stdout: this.stdout, stderr: this.stderr }
    })
  }

  get pid(): number | undefined {
    return this.#child.pid
  }

  /** Waits for `pattern` on stdout or stderr, and gives the text that matched. */
  printed(pattern: RegExp): Promise<string> {
    return this.until(() => (pattern.exec(this.stdout) ?? pattern.exec(this.stderr))?.[0])
  }

  /** Waits until `find`, which is tried after each piece of output, gives something. */
  until<T>(find: () => T | undefined | false): Promise<T> {
    return this.#watch.until(find)
  }

  write(text: string): void {
    this.#child.stdin!.write(text)
  }

  kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<Exit> {
    this.#child.kill(signal)
    return this.exited
  }
}

/** The stdout of a process that has to succeed. */
export async function output(exited: Promise<Exit>): Promise<string> {
  const { code, stdout, stderr } = await exited
  if (code !== 0) throw new Error(`exit ${code}\n${stdout}${stderr}`)
  return stdout
}
