import { readFile, stat } from 'node:fs/promises'
import { posix } from 'node:path'
import { isWritten } from '../../locations.ts'
import type { CommandPart } from '../../parts.ts'
import { below } from '../../paths.ts'
import { findCheckout } from '../../repository.ts'
import type { Step } from '../actions.ts'
import { rootsOf } from '../targets.ts'
import type { Action } from '../targets.ts'
import type { Contents } from './contents.ts'
import type { Slot } from './status.ts'

type Transfer = Action & { does: 'copy' | 'move' }

interface Scene extends Step {
  contents: Contents
  /** False if the part may be skipped while a later one still runs, so that its copies can't be counted on. */
  saves: boolean
}

const MAX_COMPARED_BYTES = 4_000_000

/** What removing, replacing, copying and moving files does to their contents. */
export async function playActions(scene: Scene): Promise<void> {
  const { actions, contents } = scene
  await contents.survey([...rootsOf(actions), ...actions.flatMap(action => ('from' in action ? action.from : []))])
  for (const does of ['remove', 'replace']) {
    const targets = actions.flatMap(action => (action.does === does && 'target' in action ? action.target : []))
    const named = new Set(targets.filter(target => target.isNamed).map(target => target.root))
    for (const slot of await contents.select(targets)) {
      const isOwn = scene.isOwn(slot.path) && (named.has(slot.path) || named.has(slot.folder ?? ''))
      if (isOwn || (does === 'replace' && isEdit(slot, scene))) contents.release(slot.file)
      contents.remove(slot)
    }
  }
  for (const action of actions) if ('from' in action) await transfer(action, scene)
}

async function transfer({ does, from, target }: Transfer, scene: Scene): Promise<void> {
  const { contents, part } = scene
  const { place } = scene.analysis
  if (from === target.root) return
  const sources = await contents.select([{ root: from }])
  const isMadeByCall = sources.length === 0 && place.kindOf?.(from) === 'missing'
  // A folder that an earlier command makes, such as a fresh clone, may hold any name.
  const mayHoldAny = isMadeByCall && scene.analysis.parts.slice(0, scene.index).some(({ role }) => role === 'change')
  for (const slot of await contents.select([target])) {
    const source = posix.join(from, below(target.root, slot.path, place) ?? '')
    const isOverwritten = source === from || (mayHoldAny && !slot.isGitFolder) || place.kindOf?.(source) === 'file'
    if (!isOverwritten || (does === 'copy' && (await areSame(source, slot.path)))) continue
    if (scene.isOwn(slot.path) || (isMadeByCall && wasRead(slot, scene))) contents.release(slot.file)
    contents.remove(slot)
  }
  if (!scene.saves) return
  const isGit = part.kind === 'command' && part.invocation.identity.family === 'git'
  for (const source of sources) {
    const path = posix.join(target.root, below(from, source.path, place) ?? '')
    if (!(target.takes?.(path) ?? true) || !source.file) continue
    const copy = contents.at(path, findCheckout(posix.dirname(path))?.root)
    if (copy.file && copy.file !== source.file) contents.release(copy.file)
    copy.file = source.file
    if (isGit) Object.assign(copy, { staged: source.staged, inIndex: true })
    if (does === 'move') source.file = undefined
    if (isGit) Object.assign(source, { staged: undefined, inIndex: false })
  }
}

/** A tracked file written out anew, or a file that is read, altered and written back. */
function isEdit(slot: Slot, scene: Scene): boolean {
  const { part } = scene
  const { parts } = scene.analysis
  const writer = part.kind === 'command' ? part : parts.find(other => 'into' in other && other.into === scene.index)
  if (writer?.kind !== 'command') return false
  if (slot.inIndex && spellsOutText(writer)) return true
  // A redirect or `tee` empties the file before it can be read.
  return part.kind === 'command' && part.invocation.identity.family !== 'tee' && wasRead(slot, scene)
}

/** It is given a heredoc, or a string of several lines. */
function spellsOutText({ input, invocation, step }: CommandPart): boolean {
  if (step.input?.from === 'text') return step.input.word.value.trim() !== ''
  return [input?.value, step.pipeline, ...invocation.words.map(word => word.value)].some(text =>
    text?.trim().includes('\n'),
  )
}

/** Whether a command so far has read the file, and passed something on. */
function wasRead({ path }: Slot, { analysis, index }: Scene): boolean {
  return analysis.parts.slice(0, index + 1).some((part, at) => {
    // What `git show HEAD:a` passes on is a commit's, not the file's.
    const passesOn =
      part.kind === 'command' &&
      part.invocation.identity.family !== 'git' &&
      (part.into !== undefined || at === index || part.invocation.program.content)
    const files = part.kind === 'file' ? [part] : passesOn ? part.files : []
    return files.some(file => !isWritten(file) && file.locations.some(({ real }) => real === path))
  })
}

async function areSame(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map(path => stat(path).catch(() => undefined)))
  if (!first?.isFile() || !second?.isFile() || first.size !== second.size || first.size > MAX_COMPARED_BYTES)
    return false
  return (await readFile(a)).equals(await readFile(b))
}
