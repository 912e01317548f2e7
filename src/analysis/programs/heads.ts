import type { Word } from '../shell/steps.ts'
import type { Invocation } from './invocation.ts'
import { MILD_VERBS, SUBCOMMAND_LIKE } from './words.ts'

/** `7` in `repos/a/b/pulls/7/comments`, or a commit's hash there. */
const INNER_ID = /(?<=\/)(\d+|[\da-f]{40})(?=\/)/g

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
  const { identity, subcommands, subcommandWords, words, flags, program } = invocation
  const { names, sub, skip, runs } = program
  const task = flags.find(flag => flag.option?.tasks)
  const head = [identity.name, ...subcommands]
  if (task) head.push(task.name, ...(task.value ? [task.value.value] : []))
  const operands =
    names === 'each' ? invocation.operands.filter(word => !word.value.includes('=')) : invocation.operands
  const wanted = countNames(invocation, operands)
  const named = operands.slice(0, wanted)
  const values = named.map(({ value }) => (names === 'route' ? value.replace(INNER_ID, '*') : value))
  const mayHideSubcommand =
    identity.origin === 'unknown' &&
    wanted === 0 &&
    (words.length === 1 || SUBCOMMAND_LIKE.test(operands[0]?.value ?? ''))
  const lacksCommand = runs !== undefined && !skip && !task && invocation.launched.length === 0
  // What a GraphQL request does is in its body.
  const lacksName = names === 'route' ? values[0] === 'graphql' : names === 'each' && wanted === 0
  return {
    heads: names === 'each' && wanted > 0 ? values.map(value => [...head, value]) : [[...head, ...values]],
    used: [words[0]!, ...subcommandWords, ...(task?.words ?? []), ...named],
    complete: !sub && !lacksCommand && !mayHideSubcommand && !lacksName && named.length === wanted,
  }
}

function countNames(invocation: Invocation, operands: Word[]): number {
  const { identity, words, program } = invocation
  const { names, skip } = program
  if (typeof names === 'function') return names(invocation)
  if (identity.origin === 'unknown') return guessDepth(words.slice(1))
  if (names === 'each') return operands.length
  return names === 'route' ? 1 : (names ?? skip ?? 0)
}

/** For a program that the tables lack: its leading words that look like subcommands, two or else up to the verb. */
function guessDepth(words: Word[]): number {
  const end = words.findIndex(word => !SUBCOMMAND_LIKE.test(word.value))
  const leading = words.slice(0, Math.min(end < 0 ? words.length : end, 5))
  const verb = leading.findIndex(word => MILD_VERBS.has(word.value))
  return verb < 0 ? leading.length : Math.min(Math.max(verb + 1, 2), leading.length)
}
