import { findCheckout } from '../../repository.ts'
import type { Place } from '../../types.ts'
import type { Target } from '../targets.ts'
import { ancestors, overlaps } from '../zones.ts'
import type { Content, Slot } from './status.ts'
import { Survey } from './survey.ts'

/** Follows what is in no commit while a call's commands are played through, without running them. */
export class Contents {
  /** What the call has committed or stashed, by the branch or stash that keeps it. */
  readonly kept = new Map<unknown, Content[]>()
  private slots = new Map<string, Slot>()
  private followed = new Set<Content>()
  private surveyed = { tracked: new Set<string>(), all: new Set<string>() }
  private place: Place
  private signal: AbortSignal

  constructor(place: Place, signal: AbortSignal) {
    this.place = place
    this.signal = signal
  }

  /** The slots that any of the targets takes. The disk is looked at once for each place. */
  async select(targets: Target[], trackedOnly = false): Promise<Slot[]> {
    await this.survey(
      targets.map(({ root }) => root),
      trackedOnly,
    )
    const byRoot = Map.groupBy(targets, ({ root }) => root)
    return [...this.slots.values()].filter(slot => {
      const { path, isUnlisted } = slot
      if (isUnlisted) return targets.some(({ root, isJunk }) => !isJunk && overlaps(root, path, this.place))
      if (targets.length === 1 && !path.startsWith(targets[0]!.root)) return false
      return ancestors(path).some(root =>
        byRoot.get(root)?.some(({ takes, listing }) => (takes?.(path) ?? true) && isListed(slot, listing)),
      )
    })
  }

  async survey(roots: string[], trackedOnly = false): Promise<void> {
    const { tracked, all } = this.surveyed
    const done = trackedOnly ? tracked : all
    const unseen = [...new Set(roots)].filter(root => !ancestors(root).some(folder => done.has(folder)))
    const survey = new Survey(this.place, this.signal)
    await survey.look(unseen, trackedOnly)
    for (const root of unseen) for (const seen of [tracked, done]) seen.add(root)
    for (const slot of survey.slots) {
      if (this.slots.has(slot.path)) continue
      this.slots.set(slot.path, slot)
      for (const content of [slot.file, slot.staged]) if (content) this.followed.add(content)
    }
  }

  /** The slot of a path that has been surveyed. A file without one is committed as it is, or disposable. */
  at(path: string, checkout?: string): Slot {
    const exists = (): boolean => this.place.kindOf?.(path) === 'file'
    if (!this.slots.has(path)) this.slots.set(path, { path, checkout, inHead: exists(), inIndex: exists() })
    return this.slots.get(path)!
  }

  remove(slot: Slot): void {
    slot.file = undefined
    if (!slot.isGitFolder) return
    for (const other of this.slots.values()) if (other.checkout === slot.checkout) other.staged = undefined
  }

  follow(content: Content): Content {
    this.followed.add(content)
    return content
  }

  /** Its loss is meant, as in an edit. */
  release(content: Content | undefined): void {
    if (content) this.followed.delete(content)
  }

  /** What has lost its last holder since the last time of asking. */
  takeLost(): Content[] {
    const held = new Set([...this.kept.values()].flat())
    for (const { file, staged } of this.slots.values()) {
      if (file) held.add(file)
      if (staged) held.add(staged)
    }
    const lost = [...this.followed].filter(content => !held.has(content))
    for (const content of lost) this.followed.delete(content)
    return lost
  }
}

/** Git lists a nested repository as one untracked folder, and nothing of a submodule, whose git folder is in its own. */
function isListed({ checkout, inIndex, ignored, isGitFolder }: Slot, listing: Target['listing']): boolean {
  if (!listing || !checkout) return true
  const { among, top } = listing
  if (checkout !== top.root) return !findCheckout(checkout)?.own.startsWith(`${top.own}/modules/`)
  return !inIndex && !isGitFolder && among !== (ignored ? 'untracked' : 'ignored')
}
