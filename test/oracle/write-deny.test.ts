import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { localPlace } from '../../src/analysis/place.ts'
import { makeFiles, scratchFolder } from '../analysis/disk.ts'
import { outcome } from '../analysis/support.ts'
import { BASH, FILES, LIST, POWERSHELL } from './scripts.ts'

const SEED = Number(process.env.SEED ?? 1)
const SCALE = Number(process.env.SCALE ?? 1)
/** A rule, and the files that it is about. */
const RULES = { 'write(./locked/**)': /^locked\//, 'write(*.lock)': /\.lock(\/|$)/ }
const root = scratchFolder()

/** One process runs all of a shell's scripts, each in a folder of its own, since PowerShell starts slowly. */
const SHELLS = {
  bash: {
    scripts: BASH,
    count: 400 * SCALE,
    file: 'run.sh',
    line: (site: string) => `(cd ${site} || exit; HOME=$PWD; . ../script)`,
    options: [],
  },
  pwsh: {
    scripts: POWERSHELL,
    count: 200 * SCALE,
    file: 'run.ps1',
    line: (site: string) =>
      `Set-Location ${site} -ErrorAction Stop; while ((Get-Location -Stack).Count) { Pop-Location; Set-Location ${site} }; try { & ([scriptblock]::Create((Get-Content -Raw ../script))) } catch {}`,
    options: ['-NoProfile', '-NonInteractive', '-File'],
  },
}

function deniedFiles(site: string, rule: string): string {
  return readdirSync(site, { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile() && realpathSync(entry.parentPath) === entry.parentPath)
    .map(entry => relative(site, join(entry.parentPath, entry.name)))
    .filter(path => RULES[rule].test(path))
    .map(path => `${path} ${readFileSync(join(site, path), 'utf8')}`)
    .sort()
    .join()
}

function makeSite(folder: string): string {
  const site = join(root, folder, 'site')
  makeFiles(site, FILES)
  writeFileSync(join(site, 'list'), LIST)
  return site
}

test.each(['bash', 'pwsh'] as const)('no %s script that changes a denied file is allowed', async tool => {
  const { scripts, count, file, line, options } = SHELLS[tool]
  const pristine = makeSite(tool)
  const place = localPlace(pristine)
  const judged = []
  for (const command of await fc.sample(scripts, { seed: SEED, numRuns: count, unbiased: true })) {
    const rule = Object.keys(RULES)[judged.length % 2]!
    const verdict = await outcome({ tool, arguments: { command } }, { deny: [rule], askFor: 'nothing', place })
    judged.push({ command, rule, isAllowed: verdict === 'allow' })
  }
  const allowed = judged.filter(({ isAllowed }) => isAllowed)
  // Some that were stopped run too, to show that harm would be noticed.
  const stopped = judged.filter(({ isAllowed }) => !isAllowed).slice(0, 40)
  const runs = [...allowed, ...stopped].map((run, at) => ({ ...run, site: makeSite(`${tool}-${at}`) }))
  for (const { command, site } of runs) writeFileSync(join(site, '../script'), command)
  writeFileSync(join(root, file), runs.map(({ site }) => line(`'${site}'`)).join('\n'))
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  }
  expect(
    spawnSync(tool, [...options, file], { cwd: root, env, stdio: 'ignore', timeout: 280_000 }).error,
  ).toBeUndefined()

  const harmful = runs.filter(({ site, rule }) => deniedFiles(site, rule) !== deniedFiles(pristine, rule))
  expect(harmful.filter(({ isAllowed }) => isAllowed).map(({ rule, command }) => `${rule} ${command}`)).toEqual([])
  expect(harmful.length).toBeGreaterThan(3)
  expect(allowed.length).toBeGreaterThan(count / 5)
})
