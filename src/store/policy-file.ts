import { createHash } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Place } from '../analysis/types.ts'
import type { RepositoryPolicy } from '../ledger/settings.ts'
import { MESSAGES, type Locale } from '../messages/index.ts'
import { Mistake } from '../mistake.ts'
import { allowRulesIn, rulesIn } from '../rules/schema.ts'
import { compilePolicyFile } from '../rules/sets.ts'
import { checked, shapesIn } from '../schema.ts'
import { stampOf } from './journal.ts'
import { parseYaml } from './yaml-file.ts'

const LARGEST_FILE = 1_000_000
/** An editor may empty or remove the file before it writes, and may write in pieces. */
const SETTLE_MS = { written: 200, emptied: 1500 }

const policyIn = (locale: Locale) =>
  shapesIn(locale)
    .mapping(
      { deny: rulesIn(locale), ask: rulesIn(locale), allow: allowRulesIn(locale) },
      MESSAGES[locale].gate.policyShape,
    )
    .nullish()

/** A repository's `.dsh/grants.yml`, looked at for every call and read only when it has changed. */
export class PolicyFile {
  current?: RepositoryPolicy
  #stamp?: string

  async refresh(place: Place): Promise<void> {
    let found = find(place)
    if (found?.stamp === this.#stamp) return
    if (this.current) {
      const isEmptied = !found || statSync(found.file, { throwIfNoEntry: false })?.size === 0
      await sleep(isEmptied ? SETTLE_MS.emptied : SETTLE_MS.written)
      found = find(place)
    }
    this.#stamp = found?.stamp
    this.current = found && read(found.file, this.current)
  }
}

export function policyOf(place: Place): RepositoryPolicy | undefined {
  const found = find(place)
  return found && read(found.file)
}

/** A worktree without the file, which may be untracked, has its main checkout's. */
function find({ checkout, repository }: Place): { file: string; stamp: string } | undefined {
  for (const root of new Set([checkout, repository])) {
    for (const name of ['grants.yml', 'grants.yaml']) {
      const file = join(root, '.dsh', name)
      const stamp = stampOf(file)
      if (stamp) return { file, stamp }
    }
  }
  return undefined
}

/** A malformed file keeps the rules that it had, so that a slip drops no deny rule. */
function read(file: string, before?: RepositoryPolicy): RepositoryPolicy {
  try {
    const stats = statSync(file)
    if (file.endsWith('.yaml')) throw new Mistake(({ gate }) => gate.policyMisnamed(file))
    if (!stats.isFile() || stats.size > LARGEST_FILE) throw new Mistake(({ gate }) => gate.policyTooLarge(file))
    const text = readFileSync(file, 'utf8')
    const rules = compilePolicyFile(checked(policyIn, parseYaml(text, file)) ?? {}, file)
    return { file, digest: createHash('sha256').update(text).digest('hex'), rules }
  } catch (problem) {
    const rules = before?.rules ?? compilePolicyFile({}, file)
    return { file, digest: '', rules, problem: problem as Error }
  }
}
