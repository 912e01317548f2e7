import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Context } from '@deepseek-ai/cordis'
import { onTestFinished, vi } from 'vitest'
import { WatchedConfig } from '../../src/store/watched-config.ts'

export const row = (...lines) => `- id: grant-ledger\n  config:\n${lines.map(line => `    ${line}\n`).join('')}`
export const OLD = row('deny: [bash(old *)]')
export const NEW = row('deny: [bash(new *)]')

/** A profile whose file holds `text`, from which dsh has read `given`. */
export async function watching(text = OLD, given = { deny: ['bash(old *)'] }, prepare = () => {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'grant-ledger-')))
  const file = join(home, 'profiles/web/cordis.patch.yml')
  mkdirSync(join(file, '..'), { recursive: true })
  writeFileSync(file, text)
  prepare(file, home)
  vi.stubEnv('DSH_HOME', home)
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const ctx = new Context()
  ctx.baseUrl = pathToFileURL(join(file, '../')).href
  let config
  const plugin = await ctx.plugin(scope => void (config = new WatchedConfig(scope, given)))
  onTestFinished(async () => {
    await plugin.dispose()
    stderr.mockRestore()
    vi.unstubAllEnvs()
    rmSync(home, { recursive: true })
  })
  const save = (saved, path = file) => {
    writeFileSync(path, saved)
    config.reload()
  }
  const denied = () => config.settings().deny.rules.map(rule => rule.text)
  return { config, plugin, home, file, stderr, save, denied }
}
