import { posix } from 'node:path'
import { below, real, resolve } from '../../paths.ts'
import { literal } from '../../shell/steps.ts'
import { hasName } from '../targets.ts'
import { slotsFor, targetsFor } from './git-command.ts'
import type { GitCommand } from './git-command.ts'
import { discard } from './git-resets.ts'
import type { Slot } from './status.ts'

// The git commands that add, commit and remove files.

export async function clean(command: GitCommand): Promise<void> {
  const { args, contents, history, folder, place } = command
  const spared = args.valuesOf('-e').map(({ value }) => posix.basename(value))
  const takesRepositories = args.flags.filter(({ name }) => name === '-f').length > 1
  const takesFolders = args.has('-d') || args.operands.length > 0
  const targets = targetsFor(command, args.operands.length > 0 ? args.operands : [literal('.')])
  for (const slot of await contents.select(targets)) {
    const isOwn = (slot.checkout === history.git.root) !== command.inSubmodules
    if (isOwn ? slot.inIndex || slot.isGitFolder : !takesRepositories) continue
    if (isOwn && (slot.ignored ? !args.has('-x', '-X') : args.has('-X'))) continue
    if (!takesFolders && slot.folder && posix.dirname(slot.path) !== folder) continue
    // With `-X`, a pattern adds to what is ignored, and so to what goes.
    if (args.has('-X') || !hasName(below(history.git.root, slot.path, place) ?? '', spared)) contents.remove(slot)
  }
}

/** Without `-f`, git refuses to lose anything, but for the edits to a file in conflict. */
export async function remove(command: GitCommand): Promise<void> {
  const { args } = command
  for (const slot of await slotsFor(command, args.operands)) {
    const isSafe = args.has('--cached') ? !slot.staged || slot.staged === slot.file : !slot.file && !slot.staged
    if (!slot.inIndex || !(isSafe || slot.isConflicted || args.has('-f'))) continue
    if (!args.has('--cached')) slot.file = undefined
    slot.staged = undefined
    slot.inIndex = false
  }
}

export async function add(command: GitCommand): Promise<void> {
  const { args } = command
  for (const slot of await slotsFor(command, args.operands, true)) {
    if (slot.inIndex || (!args.has('-u') && (!slot.ignored || args.has('-f')))) stage(slot, command)
  }
}

function stage(slot: Slot, { contents, args }: GitCommand): void {
  slot.inIndex = true
  if (args.has('-N', '--intent-to-add', '-p', '--patch')) return
  if (slot.staged !== slot.file) contents.release(slot.staged)
  slot.staged = slot.file
  slot.isConflicted = false
}

export async function commit(command: GitCommand): Promise<void> {
  const { args, contents, history } = command
  const branch = await history.branch()
  const kept = contents.kept.get(branch) ?? []
  const slots = await slotsFor(command, args.operands)
  if (args.has('-a') || args.operands.length > 0) for (const slot of slots) if (slot.inIndex) stage(slot, command)
  if (slots.some(slot => slot.isConflicted)) return
  for (const slot of slots) {
    if (slot.staged) kept.push(slot.staged)
    slot.inHead = slot.inIndex
  }
  contents.kept.set(branch, kept)
}

/** Unforced, git refuses if anything is changed or untracked, but still deletes what is ignored. */
export async function removeWorktree({ args, contents, folder, place, report }: GitCommand): Promise<void> {
  for (const { value, kind } of args.operands) {
    if (kind === 'dynamic') return args.has('-f') ? report('unresolved', [value]) : undefined
    const root = place.roots.find(path => path.endsWith(`/${value}`)) ?? real(resolve(folder, value, place), place)
    const slots = await contents.select([{ root }])
    if (args.has('-f') || slots.every(slot => slot.ignored || slot.isGitFolder))
      for (const slot of slots) contents.remove(slot)
  }
}

/** `submodule deinit -f` empties submodules, and `submodule update -f` resets them. */
export async function clearSubmodules(command: GitCommand): Promise<void> {
  const { args, contents, history } = command
  if (!args.has('-f')) return
  for (const slot of await contents.select(targetsFor(command, args.operands))) {
    if (slot.checkout === history.git.root || slot.file?.what === 'history') continue
    if (args.subcommands[1] === 'deinit') contents.remove(slot)
    else discard(slot)
  }
}
