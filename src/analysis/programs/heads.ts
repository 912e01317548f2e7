import type { Word } from '../shell/steps.ts'
import type { Invocation } from './invocation.ts'

const SUBCOMMAND_LIKE = /^[a-z][a-z0-9:_-]{0,40}$/

/** The words that say what a command does, as against the arguments that it does it to. */
export interface Naming {
  /** One list of words per task: `make lint test` has two. */
  heads: string[][]
  /** The words that the heads stand for. */
  used: Word[]
  /** False when a wildcard after a head would take in other subcommands or scripts. */
  complete: boolean
}

export function nameOf(invocation: Invocation): Naming {
  const { identity, subcommands, subcommandWords, words, syntax } = invocation
  const { names, sub, skip, runs } = syntax.program
  const task = invocation.flags.find(flag => flag.option?.tasks)
  const head = [identity.name, ...subcommands]
  if (task) head.push(task.name, ...(task.value ? [task.value.value] : []))
  const operands =
    names === 'each' ? invocation.operands.filter(word => !word.value.includes('=')) : invocation.operands
  const wanted =
    identity.origin === 'unknown' ? guessDepth(words) : names === 'each' ? operands.length : (names ?? skip ?? 0)
  const named = operands.slice(0, wanted)
  const values = named.map(word => word.value)
  const mayHideSubcommand =
    identity.origin === 'unknown' &&
    wanted === 0 &&
    (words.length === 1 || SUBCOMMAND_LIKE.test(operands[0]?.value ?? ''))
  const lacksCommand = runs !== undefined && !skip && !task && invocation.launched.length === 0
  return {
    heads: names === 'each' && wanted > 0 ? values.map(value => [...head, value]) : [[...head, ...values]],
    used: [words[0]!, ...subcommandWords, ...(task?.words ?? []), ...named],
    complete:
      !sub && !lacksCommand && !mayHideSubcommand && named.length === wanted && !(names === 'each' && wanted === 0),
  }
}

/** For a program that the tables lack, up to two leading words that look like subcommands. */
function guessDepth(words: Word[]): number {
  if (!SUBCOMMAND_LIKE.test(words[1]?.value ?? '')) return 0
  return SUBCOMMAND_LIKE.test(words[2]?.value ?? '') ? 2 : 1
}
