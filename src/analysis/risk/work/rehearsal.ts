import type { CommandPart, Part } from '../../parts.ts'
import { findCheckout } from '../../repository.ts'
import type { Place } from '../../types.ts'
import type { Step } from '../actions.ts'
import { isDisposable } from '../disposable.ts'
import { withOwnOptions } from '../own-options.ts'
import type { Stake } from '../stake.ts'
import { rootsOf } from '../targets.ts'
import { inProject, shown } from '../zones.ts'
import { Contents } from './contents.ts'
import { playActions } from './file-actions.ts'
import { Git } from './git.ts'
import { GIT_WORK, isElsewhere, isVersionControl } from './git-work.ts'
import { History } from './history.ts'
import { worthKeeping } from './survey.ts'

interface Cue {
  destroys: boolean
  /** What it copies, stashes or commits can be counted on. */
  saves: boolean
}

/** Goes through a call's parts as they would run, and notes what each would lose. */
export class Rehearsal {
  readonly stakes: Stake[] = []
  private contents: Contents
  private histories = new Map<string, History>()
  private place: Place
  private signal: AbortSignal

  constructor(place: Place, signal: AbortSignal) {
    this.contents = new Contents(place, signal)
    this.place = place
    this.signal = signal
  }

  /** Asks git once for a script of many commands. If that fails, so will each command's own look. */
  async prepare(steps: Step[]): Promise<void> {
    await this.contents.survey(steps.flatMap(({ actions }) => rootsOf(actions))).catch(() => {})
  }

  async play(step: Step, cue: Cue): Promise<void> {
    const { part, actions } = step
    const { contents, place } = this
    this.report(
      step,
      'unresolved',
      actions.flatMap(action => (action.does === 'unresolved' ? action.word : [])),
    )
    try {
      if (isVersionControl(part)) await this.playGit(part, step, cue)
      else if (cue.destroys || actions.some(action => 'from' in action))
        await playActions({ ...step, contents, saves: cue.saves })
      for (const [what, lost] of Map.groupBy(await worthKeeping(contents.takeLost()), content => content.what)) {
        this.report(
          step,
          what,
          lost.map(({ name }) => (what === 'stash' ? name : shown(name, place))),
        )
      }
    } catch {
      // With no git, no repository or no time left, all that the part reaches may be at stake.
      if (cue.destroys) this.report(step, 'unchecked', this.reachOf(step))
    }
  }

  private async playGit(part: CommandPart, step: Step, cue: Cue): Promise<void> {
    const { contents, place } = this
    const work = GIT_WORK[part.invocation.program.work!]
    if (!work || isElsewhere(part)) throw new Error('Git cannot be asked about this command')
    if (work.saves && !cue.saves && !cue.destroys) return
    const inSubmodules = part.inline && step.analysis.parts.slice(0, step.index).some(isForEach)
    const report = this.report.bind(this, step)
    const args = withOwnOptions(part.invocation)
    const fedBy = step.analysis.parts.find(
      (other): other is CommandPart => other.kind === 'command' && other.into === step.index,
    )?.invocation
    for (const folder of part.folders.filter(path => place.kindOf?.(path) === 'folder')) {
      const history = this.historyAround(folder)
      await work.play({ args, fedBy, folder, inSubmodules, place, contents, history, report })
    }
  }

  private historyAround(folder: string): History {
    const root = findCheckout(folder)?.root
    if (root === undefined) throw new Error('There is no repository')
    if (!this.histories.has(root)) this.histories.set(root, new History(new Git(root, this.signal), this.contents))
    return this.histories.get(root)!
  }

  private report({ part, index }: Step, what: Stake['what'], items: string[]): void {
    const words = isVersionControl(part) ? destructiveWords(part) : undefined
    if (items.length > 0) this.stakes.push({ what, items: [...new Set(items)], part: index, words })
  }

  private reachOf({ part, actions }: Step): string[] {
    if (isVersionControl(part)) return [part.invocation.words.map(word => word.value).join(' ')]
    const { place } = this
    return rootsOf(actions)
      .filter(root => place.kindOf?.(root) !== 'missing' && !isDisposable(inProject(root, place) ?? ''))
      .map(root => shown(root, place))
  }
}

const isForEach = (part: Part): boolean =>
  part.kind === 'command' && part.invocation.subcommands.join(' ') === 'submodule foreach'

/** What a rule must spell to cover it. A path counts, since `git checkout *` is meant for branches. */
function destructiveWords({ invocation: { subcommands, flags, operands, program } }: CommandPart): string[] {
  const options = flags.filter(({ option, global }) => option?.explicit && !global).map(({ words }) => words[0]!.value)
  const isPlainCheckout = program.work === 'checkout' && options.length === 0
  return [...subcommands, ...new Set(options), ...(isPlainCheckout ? operands.slice(-1).map(({ value }) => value) : [])]
}
