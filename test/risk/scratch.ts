import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { analyze } from '../../src/analysis/analyze.ts'
import { localPlace } from '../../src/analysis/place.ts'
import { findRisks, type Circumstances } from '../../src/analysis/risk/index.ts'
import type { Call } from '../../src/analysis/types.ts'

/** A workspace, a home and a temp folder of their own, side by side in a new folder. */
export class Scratch {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'risk-')))
  workspace = join(this.root, 'site')
  home = join(this.root, 'home')
  temp = join(this.root, 'temp')
  env = {
    PATH: process.env.PATH,
    HOME: this.home,
    TMPDIR: this.temp,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: this.root,
    GIT_EDITOR: 'true',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
  }

  constructor() {
    for (const folder of [this.workspace, this.home, this.temp]) mkdirSync(folder)
    const config =
      '[user]\nname=Ada\nemail=ada@example.com\n[init]\ndefaultBranch=main\ntemplateDir=\n[protocol "file"]\nallow=always\n[maintenance]\nauto=false\n'
    this.write({ '../home/.gitconfig': config })
  }

  [Symbol.dispose]() {
    rmSync(this.root, { recursive: true })
  }

  write(files: Record<string, string>) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.workspace, name)), { recursive: true })
      writeFileSync(join(this.workspace, name), text)
    }
    return this
  }

  sh(script: string) {
    return execFileSync('bash', ['-c', script], { cwd: this.workspace, env: this.env, encoding: 'utf8', stdio: 'pipe' })
  }

  get place() {
    return { ...localPlace(this.workspace, join(this.home, '.dsh')), home: this.home, temp: [this.temp, tmpdir()] }
  }

  async risks(call: Call | string, circumstances: Partial<Circumstances> = {}) {
    const analysis = await analyze(
      typeof call === 'string' ? { tool: 'bash', arguments: { command: call } } : call,
      this.place,
    )
    return findRisks(analysis, { created: [], timeLimit: 60_000, ...circumstances })
  }

  /** Each risk as `what: item, item`. */
  async stakes(call: Call | string, circumstances?: Partial<Circumstances>) {
    return (await this.risks(call, circumstances)).map(({ what, items }) => `${what}: ${items.join(', ')}`).join('; ')
  }
}
