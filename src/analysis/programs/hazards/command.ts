import { anyName, nameSet } from '../../names.ts'
import type { Invocation } from '../invocation.ts'
import type { Condition, Program } from '../program.ts'
import type { Danger, Hazard } from './hazard.ts'
import { targetOf } from './target.ts'
import { byTask, byWords, inQueries } from './unmarked.ts'

const DRY_RUN = anyName(String.raw`
  --?(dry-?_?run|what-?if|noop|simulate|pretend|preview(-only)?)([=:]\$?(true|client|server|1))? --?help
  --no-execute-changeset --generate-cli-skeleton`)

/** What a command puts at stake by its own words. `input` is the text on its standard input, where that is known. */
export function dangerOf(invocation: Invocation, changes: boolean, input = ''): Danger | undefined {
  const danger = find(invocation, changes, input)
  return danger && { ...danger, target: danger.target ?? targetOf(invocation, danger) }
}

function find(invocation: Invocation, changes: boolean, input: string): Danger | undefined {
  const { identity, program, words, launched } = invocation
  const root = identity.syntax.program
  const isGuessed = identity.origin !== 'known' && identity.syntax.name === ''
  if (!changes && !program.hazard && !root.hazard && !root.service && !isGuessed) return undefined
  const own = words.slice(1, words.length - launched.length).map(word => word.value)
  if (isRehearsal(own, root)) return undefined

  const marked = byMark(invocation, program, changes, own) ?? byMark(invocation, root, changes, own)
  if (marked || (program !== root && program.hazard)) return marked
  const danger = isGuessed || root.service ? byWords(invocation, changes) : undefined
  if (danger || !changes) return danger
  if (program.queries || root.queries || root.service || isGuessed) {
    const found = inQueries(invocation, input)
    if (found) return found
  }
  return root.check === 'named' ? byTask(invocation) : undefined
}

function isRehearsal(own: string[], { service }: Program): boolean {
  if (own.some(word => DRY_RUN.test(word)) || own.at(-1) === '-h' || own[0] === 'help') return true
  // `aws rds delete-db-instance help`, and `wrangler d1 execute --local`, which acts on an emulator.
  return service === true && (own.at(-1) === 'help' || own.includes('--local'))
}

function byMark(
  invocation: Invocation,
  { hazard: mark }: Program,
  changes: boolean,
  own: string[],
): Danger | undefined {
  const name = (invocation.subcommandWords.at(-1) ?? invocation.words[0]!).value
  const conditions = typeof mark === 'string' ? [[mark, undefined]] : Object.entries(mark ?? {})
  for (const [hazard, condition] of conditions as [Hazard, Condition | undefined][]) {
    const words =
      (changes || hazard === 'reveal' || hazard === 'root') &&
      (condition ? wordsMeeting(condition, invocation, own) : [])
    if (words) return { hazard, words: [...new Set([name, ...words])] }
  }
  return undefined
}

function wordsMeeting(condition: Condition, invocation: Invocation, own: string[]): string[] | undefined {
  if (typeof condition === 'function') {
    const word = condition(invocation)
    return word ? [word] : undefined
  }
  if (typeof condition === 'string') {
    const names = nameSet(condition)
    const flag = invocation.flags.find(({ name }) => names.has(name))
    return flag && [flag.name]
  }
  const match = condition.exec(own.join(' ').slice(0, 10_000))?.[0].trim()
  return match === undefined
    ? undefined
    : own.filter(word => word && match && (match.includes(word) || word.includes(match)))
}
