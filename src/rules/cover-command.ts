import type { Analysis } from '../analysis/facts.ts'
import type { CommandPart } from '../analysis/parts.ts'
import { isCheck } from '../analysis/programs/checks.ts'
import { Invocation } from '../analysis/programs/invocation.ts'
import { respellings } from '../analysis/programs/spellings.ts'
import { spellAssignment } from '../analysis/shell/environment.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import type { CommandPattern } from './command-pattern.ts'
import { matchesSequence } from './glob.ts'
import { keysOf, outline, plainArgument } from './outline.ts'
import { chainOf, isWithinReach, namingOf, variablesToName, wordsToName } from './reach.ts'
import { isOldGrant } from './rule.ts'
import type { Rule } from './rule.ts'

/** One way to write a task. A pattern's final `*` may take at most `spare` of its words. */
interface Wording {
  words: string[]
  spare: number
}

/** What must be covered: a command, or one of the tasks in `make lint test`. */
export interface Task {
  /** With its head first, then as written. */
  wordings: Wording[]
  /** With its options moved up, or under another name, as `npm run test` is for `npm test`. */
  rewordings: Wording[]
  /** The words by which its rules are looked up. */
  keys: string[]
}

export function tasksOf(command: CommandPart): Task[] {
  const { invocation, step, shell } = command
  const { heads, used } = namingOf(command)
  const usedWords = new Set(used)
  const flagWords = new Set(invocation.flags.flatMap(flag => flag.words))
  const rest = invocation.words.filter(word => !usedWords.has(word))
  const flagsFirst = rest.toSorted((one, other) => Number(flagWords.has(other)) - Number(flagWords.has(one)))
  const afterHead = invocation.words.length - 1 - invocation.words.findLastIndex(word => usedWords.has(word))
  // Of a push, each respelling is only one part.
  const others = invocation.identity.family === 'git' ? [] : respellings(invocation)
  const otherHeads = others.map(words => namingOf({ ...command, invocation: new Invocation(words, shell) }).heads[0]!)
  const valuesOf = (words: { value: string }[]): string[] => words.map(word => word.value)
  const keys = [...keysOf(outline(invocation, shell)), ...heads.flat(), ...otherHeads.flat()]
  return heads.map(head => ({
    wordings: [
      { words: [...head, ...valuesOf(rest)], spare: Infinity },
      ...[invocation, step].map(({ words }) => ({ words: valuesOf(words), spare: afterHead })),
    ],
    rewordings: [
      { words: [...head, ...valuesOf(flagsFirst)], spare: Infinity },
      ...otherHeads.map(other => ({ words: [...other, ...valuesOf(rest)], spare: Infinity })),
    ],
    keys,
  }))
}

/** Whether a pattern's words are those of a task. It may still lack something. */
export function namesTask(rule: Rule<CommandPattern>, task: Task, { invocation }: CommandPart): boolean {
  const fold = (word: string): string => plainArgument(invocation.syntax.style === 'cmdlet' ? word.toLowerCase() : word)
  // A star never stands for a way out of a folder.
  const matches = (pattern: string, word: string): boolean =>
    !(pattern.includes('*') && /(^|\/)\.\.(\/|$)/.test(word)) && matchesWildcard(fold(pattern), fold(word))
  const fits = (wording: Wording): boolean => wordsMatch(rule.pattern, wording, matches)
  if (task.wordings.some(fits)) return true
  if (isOldGrant(rule)) return false
  const { words, open } = rule.pattern
  // A star between words, as in `git * main`, takes any number of them.
  const spans =
    words.includes('*') && matchesSequence(open ? [...words, '*'] : words, task.wordings[0]!.words, '*', matches)
  return spans || task.rewordings.some(fits)
}

function wordsMatch(
  { words: wanted, open }: CommandPattern,
  { words, spare }: Wording,
  matches: (pattern: string, word: string) => boolean,
): boolean {
  const extra = words.length - wanted.length
  if (extra < 0 || extra > (open ? spare : 0)) return false
  // `./test` is a file, and `test` is not.
  if (wanted[0] !== '*' && /[\\/]/.test(wanted[0]!) !== /[\\/]/.test(words[0]!)) return false
  // `build/*` may be repeated, but doesn't stand for other paths.
  const last = wanted.at(-1)!
  const isPathGlob = wanted.length > 1 && last.endsWith('*') && last.includes('/')
  return words.slice(0, isPathGlob ? undefined : wanted.length).every((word, at) => matches(wanted[at] ?? last, word))
}

/** What keeps a pattern that names a command from covering it: the folder, or the words that it would have to spell. */
export function lackOf(rule: Rule<CommandPattern>, command: CommandPart, analysis: Analysis): 'folder' | string[] {
  const { pattern, grant } = rule
  const { place } = analysis
  const roots = isOldGrant(rule) ? [place.workspace] : place.roots
  if (!isWithinReach(command, place, roots)) return 'folder'
  const given = chainOf(command).at(-1)!.environment.map(spellAssignment)
  const reserved = grant?.callId ? chainOf(command).flatMap(link => link.finding?.reserved ?? []) : []
  return [
    ...pattern.assignments.filter(wanted => !given.some(variable => matchesWildcard(wanted, variable))),
    ...variablesToName(command).filter(variable => !pattern.assignments.some(each => matchesWildcard(each, variable))),
    ...[...wordsToName(command, analysis, roots), ...reserved].filter(word => !namesWord(pattern, word)),
  ]
}

export function namesWord({ words, outline: { flags, operands } }: CommandPattern, word: string): boolean {
  return (
    flags.some(flag => flag.name === word) ||
    [...words, ...operands.map(({ value }) => value)].some(
      // A file may follow a mark, as in `@.env` or `--out=a`.
      wanted =>
        wanted !== '*' &&
        [wanted, wanted.replace(/^.*[@=](?!\*$)/, '')].some(each =>
          matchesWildcard(plainArgument(each), plainArgument(word)),
        ),
    )
  )
}

/** Whether `@checks` covers it. */
export function isProjectCheck(command: CommandPart, analysis: Analysis): boolean {
  return (
    isCheck(command.invocation) &&
    chainOf(command).every(link => link.hidden === undefined) &&
    isWithinReach(command, analysis.place) &&
    variablesToName(command).length + wordsToName(command, analysis).length === 0
  )
}
