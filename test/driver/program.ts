import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { bash, type Call } from './calls.ts'
import type { Dsh } from './dsh.ts'

/** A script in the workspace that records its runs: the proof, outside dsh, that a call's body started. */
export class Program {
  readonly command: string
  readonly #dsh: Dsh
  readonly #record: string

  /** One that `hangs` goes on until the workspace is removed, so that a test can kill dsh in mid-call. */
  constructor(dsh: Dsh, name: string, { hangs = false } = {}) {
    this.#dsh = dsh
    this.command = `./${name}.sh`
    this.#record = `${name}.runs`
    const wait = hangs ? `while [ -e ${this.command} ]; do sleep 1; done\n` : ''
    writeFileSync(join(dsh.workspace, this.command), `#!/bin/sh\necho "$*" >> ${this.#record}\n${wait}`, {
      mode: 0o755,
    })
  }

  call(...args: string[]): Call {
    return bash([this.command, ...args].join(' '))
  }

  async started(): Promise<void> {
    while (this.runs.length === 0 && existsSync(this.#dsh.workspace)) await delay(20)
  }

  /** The arguments of each run so far. */
  get runs(): string[] {
    return this.#dsh.file(this.#record)?.split('\n').slice(0, -1) ?? []
  }
}
