import { posix } from 'node:path'
import type { Word } from '../../shell/steps.ts'
import { nameOf } from '../heads.ts'
import type { Invocation } from '../invocation.ts'
import { MILD_VERBS, SUBCOMMAND_LIKE, wordsOf } from '../words.ts'
import { readCode } from './code.ts'
import type { Danger } from './hazard.ts'
import { destructiveStatement } from './statements.ts'
import {
  destroys,
  hazardOfTask,
  hazardToSecrets,
  isDestroyingOption,
  losesData,
  overwrites,
  secretSetting,
} from './verbs.ts'

/** Options whose value is free text, as in `--grep delete`. */
const TAKES_TEXT = /grep|name|filter|match|pattern|query|search|message|title|label|tag|test|text|^-[gkmnt]$/
/** A database that lasts no longer than the command or the day: `:memory:`, `/tmp/a.db`. */
const SCRATCH_DATABASE = /^(:memory:|\/tmp\/.*|\$\{?TMPDIR.*)$/
const MAX_SUBCOMMANDS = 6

/** The general rule, for a program that the tables lack and for a service's subcommands. */
export function byWords(invocation: Invocation, changes: boolean): Danger | undefined {
  const { identity, flags, words } = invocation
  const isService = identity.syntax.program.service === true
  const names = subcommandsOf(invocation)
  const secret = identity.origin === 'local' ? undefined : hazardToSecrets(names)
  if (secret && (changes || secret === 'reveal')) return { hazard: secret, words: names.slice(0, 3) }
  const setting = identity.origin === 'local' ? undefined : secretSetting(invocation)
  if (setting) return { hazard: 'reveal', words: [setting] }
  if (!changes) return undefined

  const script = words[0]!.value
  if (losesData(posix.basename(script))) return { hazard: 'data', words: [script], target: script }
  // As in `kafka-delete-records`.
  if (identity.origin === 'unknown' && /-(delete|destroy|purge|drop)-/.test(identity.name))
    return { hazard: 'guessed', words: [script] }
  const verbs = names.filter((_, at) => isService || !MILD_VERBS.has(wordsOf(names[at - 1] ?? '').at(-1) ?? ''))
  const migration =
    verbs.find(losesData) ?? verbs.find((name, at) => losesData(`${names[at - 1] ?? posix.basename(script)} ${name}`))
  if (migration) return { hazard: 'data', words: [migration] }
  const options = flags.filter(({ value }) => value?.value !== 'false').map(({ name }) => name)
  const verb = verbs.find(name => destroys(name, isService ? [] : names)) ?? options.find(isDestroyingOption)
  if (verb) return { hazard: isService ? 'delete' : 'guessed', words: [verb] }
  const replacing = isService && (verbs.find(overwrites) ?? options.find(name => /^--(overwrite|replace)$/.test(name)))
  if (replacing) return { hazard: 'overwrite', words: [replacing] }
  if (identity.origin === 'unknown' && /^apply\b/.test(names[0] ?? '')) return { hazard: 'apply', words: [names[0]!] }
  if (verbs.includes('deploy')) return { hazard: 'deploy', words: ['deploy'] }
  // With a subject and a text, it publishes a message.
  return names[0] === 'publish' && invocation.operands.length <= 2 && !words.some(word => /^\w+=/.test(word.value))
    ? { hazard: 'publish', words: ['publish'] }
    : undefined
}

/** The words that are, or may be, a command's subcommands. */
function subcommandsOf({ identity, syntax, subcommandWords, operands, doubtful, words }: Invocation): string[] {
  const isValue = (word: Word): boolean =>
    doubtful?.includes(word) === true &&
    (/[_-]/.test(word.value) || TAKES_TEXT.test(words[words.indexOf(word) - 1]!.value))
  const guessed = identity.origin !== 'known' || syntax.name.includes('*') ? operands : []
  return [...subcommandWords, ...guessed.slice(0, 50)]
    .filter(word => SUBCOMMAND_LIKE.test(word.value.toLowerCase()) && !isValue(word))
    .slice(0, MAX_SUBCOMMANDS)
    .map(word => word.value)
}

const isClient = ({ program, identity }: Invocation): boolean =>
  Boolean(program.queries || identity.syntax.program.queries)

export const queriesLastingData = (invocation: Invocation): boolean =>
  isClient(invocation) && !SCRATCH_DATABASE.test(invocation.operands[0]?.value ?? '')

/** A statement or a call that loses data, in an argument or on the input. */
export function inQueries(invocation: Invocation, input: string): Danger | undefined {
  const { words } = invocation
  if (isClient(invocation) && !queriesLastingData(invocation)) return undefined
  for (const [at, word] of [...words.slice(1).map(({ value }) => value), input].entries()) {
    const isCode = isClient(invocation) || /^(runner|eval|--eval|-e)$/.test(words[at]!.value)
    // The statement may be attached to its option, as in `--command=…` or `-e…`.
    const text = word.replace(/^(--[\w-]+=|-[ce](?=\w+\s))/, '')
    const target = destructiveStatement(text) ?? (isCode ? readCode(text).danger?.target : undefined)
    if (target) return { hazard: 'data', words: [word], target }
  }
  return undefined
}

/** By the name of a script or a task, as in `npm run db:reset`. */
export function byTask(invocation: Invocation): Danger | undefined {
  for (const head of nameOf(invocation).heads) {
    const name = head.at(-1)!
    const hazard = head.length > 1 && !/[/@]/.test(name) ? hazardOfTask(name) : undefined
    if (hazard) return { hazard, words: [name], target: head.join(' ') }
  }
  return byWordsHandedOn(invocation)
}

/** A script or a plug-in may only stand for a tool: `npm run typeorm -- schema:drop`, `cargo sqlx database drop`. */
function byWordsHandedOn({ syntax, program, subcommands, operands, doubtful }: Invocation): Danger | undefined {
  if (!syntax.isUnlisted && program.names !== 1) return undefined
  const names = operands
    .slice(0, MAX_SUBCOMMANDS)
    .filter(word => /^[a-z.][a-z.:/-]*$/.test(word.value) && !doubtful?.includes(word))
    .map(word => word.value)
  if (names.join() === 'publish') return { hazard: 'publish', words: names }
  const text = [...subcommands, ...names].join(' ')
  return losesData(text) && !wordsOf(text).some(word => MILD_VERBS.has(word))
    ? { hazard: 'data', words: names }
    : undefined
}
