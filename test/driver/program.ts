import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bash, type Call } from './calls.ts'
import type { Dsh } from './dsh.ts'

/** A script in the workspace that records its runs: the proof, outside dsh, that a call's body started. */
export class Program {
  readonly command: string
  readonly #dsh: Dsh
  readonly #record: string

  constructor(dsh: Dsh, name: string) {
    this.#dsh = dsh
    this.command = `./${name}.sh`
    this.#record = `${name}.runs`
    writeFileSync(join(dsh.workspace, this.command), `#!/bin/sh\necho "$*" >> ${this.#record}\n`, { mode: 0o755 })
  }

  call(...args: string[]): Call {
    return bash([this.command, ...args].join(' '))
  }

  /** The arguments of each run so far. */
  get runs(): string[] {
    return this.#dsh.file(this.#record)?.split('\n').slice(0, -1) ?? []
  }
}
