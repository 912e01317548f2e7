// Runs generated commands for real, in scratch repositories, and compares what was lost with what got a card.
// `ORACLE_SEED` and `ORACLE_ROUNDS` try other cases.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Scratch } from '../risk/scratch.ts'
import { BASE, COMMANDS, FEATURES, PATHS } from './work-states.ts'

const SEED = Number(process.env.ORACLE_SEED ?? 1)
const ROUNDS = Number(process.env.ORACLE_ROUNDS ?? 1)
const WHOLE = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true }

/** The marks in any file, index, stash or commit that a ref reaches. What only a reflog holds counts as gone. */
function marksIn({ root, env }: Scratch): Set<string> {
  const everywhere = String.raw`
    for r in $(find . -name .git -prune | sed 's/.git$//') remote; do (
      cd "$r"; { git rev-list --objects --no-object-names --all --indexed-objects $(git rev-list -g refs/stash); } | git cat-file --batch
    ) done
    grep -rh --exclude-dir=.git --exclude-dir=remote --exclude-dir=home '<<' .`
  const { stdout } = spawnSync('bash', ['-c', everywhere], { cwd: root, env, encoding: 'latin1' })
  return new Set(stdout.match(/<<[\w ./]+>>/g))
}

const drawsFor = (...seed: unknown[]) => createHash('sha512').update(seed.join()).digest()

/** Some states are sparse, so that commands are harmless too, and some are crowded. */
function stateFor(base: Scratch, ...seed: unknown[]) {
  const [crowding, ...draws] = drawsFor(...seed)
  const features = FEATURES.filter(([chance], at) => draws[at]! < 256 * chance * (1 + (crowding! % 3)))
  const state = new Scratch()
  cpSync(base.root, state.root, { recursive: true })
  state.sh(`${features.map(([, script]) => script).join('\n')}\ntrue`)
  return state
}

async function trial(scratch: Scratch, shell: string, command: string) {
  const before = marksIn(scratch)
  const card = await scratch.stakes({ tool: shell, arguments: { command } })
  const args = shell === 'bash' ? ['-c', command] : ['-NoProfile', '-NonInteractive', '-Command', command]
  const { error, status } = spawnSync(shell, args, { cwd: scratch.workspace, env: scratch.env, stdio: 'ignore' })
  if (error) throw error
  return { card, failed: status !== 0, lost: [...before.difference(marksIn(scratch))] }
}

/** Yields each command with a repository to run it in. Making a state costs more than a trial, so each serves several. */
function* casesOf(shell: keyof typeof COMMANDS, seed: number) {
  using base = new Scratch()
  base.sh(BASE)
  const templates = COMMANDS[shell].toSorted((a, b) => drawsFor(seed, a).compare(drawsFor(seed, b)))
  while (templates.length > 0) {
    using state = stateFor(base, seed, shell, templates.length)
    const status = state.sh('git status -sb --ignored; git stash list').replaceAll('\n', '|')
    // Worktrees hold absolute paths, so each trial runs where the state was made.
    using copy = new Scratch()
    cpSync(state.root, copy.root, WHOLE)
    for (const template of templates.splice(0, 5)) {
      const [P, Q] = [...drawsFor(seed, template, 'paths')].map(draw => PATHS[draw % PATHS.length]!)
      yield { state, status, command: template.replace(/\bP\b/g, P!).replace(/\bQ\b/g, Q!) }
      rmSync(state.root, { recursive: true })
      cpSync(copy.root, state.root, WHOLE)
    }
  }
}

test.for(['bash', 'pwsh'] as const)(
  'in %s, every loss had a card, and at most 1 in 20 harmless commands had one',
  { timeout: 600_000 * ROUNDS },
  async shell => {
    const counts = { losses: 0, harmless: 0, failed: 0, failedWithCard: 0 }
    const missed: string[] = []
    const needless: string[] = []
    for (let seed = SEED; seed < SEED + ROUNDS; seed++) {
      for (const { state, status, command } of casesOf(shell, seed)) {
        const { card, failed, lost } = await trial(state, shell, command)
        // `git stash pop && git reset --hard` with no stash isn't harmless: it only fails before it does harm.
        if (failed && lost.length === 0) {
          counts[card ? 'failedWithCard' : 'failed']++
          continue
        }
        counts[lost.length > 0 ? 'losses' : 'harmless']++
        const story = `seed ${seed}: ${command} → ${card || lost.join(' ')} [${status}]`
        if (lost.length > 0 && !card) missed.push(story)
        if (lost.length === 0 && card) needless.push(story)
      }
    }
    if (process.env.ORACLE_ROUNDS) console.log(shell, counts, { missed, needless })
    expect(missed).toEqual([])
    expect(needless.length, needless.join('\n')).toBeLessThanOrEqual(counts.harmless / 20)
    expect(counts.losses).toBeGreaterThan(COMMANDS[shell].length / 10)
  },
)
