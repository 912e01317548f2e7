import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findSession } from '../../src/commands/cli/find-session.ts'
import { replay } from '../../src/audit/replay/replay.ts'
import { parseConfig, settingsOf } from '../../src/config.ts'
import { localPlace } from '../../src/analysis/place.ts'

export const CLI = join(import.meta.dirname, '../../src/cli.ts')

export function execute(host, program, args, env = {}) {
  const options = { cwd: host.workspace, env: { PATH: process.env.PATH, DSH_HOME: host.home, ...env } }
  return new Promise(resolve => {
    execFile(program, args, options, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }))
  })
}

/** Runs the CLI in the host's workspace and home. */
export const cli = (host, ...args) => execute(host, process.execPath, [CLI, ...args])

export const parseLines = text =>
  text
    .split('\n')
    .filter(Boolean)
    .map(line => JSON.parse(line))

export function saved(host, name, content) {
  const file = join(host.folder, name)
  writeFileSync(file, content)
  return file
}

/** Waits until every session is on disk, and gives the file of one of them. */
export async function stored({ host, session }) {
  await Promise.all(host.ctx.sessions.list().map(each => host.ctx.sessions.flush(each)))
  return host.ctx.sessionPersistence.locate(session.header).path
}

export async function replayed(chat, config) {
  return replay(await findSession(await stored(chat)), settingsOf(parseConfig(config)), localPlace(chat.host.workspace))
}
