import type { Analysis } from '../analysis/analyze.ts'
import type { CommandPart, FilePart, Part } from '../analysis/parts.ts'
import { below, isOrdinaryWorkspacePath } from '../analysis/paths.ts'
import type { Catch } from './catch.ts'
import { quote } from './command-pattern.ts'
import { sinkFiles } from './cover.ts'
import { callText, commandText, exactKey } from './exact.ts'
import { chainOf, isWithinReach, namingOf, variablesToName, wordsToName } from './reach.ts'
import { hasSecret, maskSecrets } from '../analysis/secrets.ts'
import type { Offer } from './types.ts'

/** More patterns than this can't be read on a card, so the call is remembered exactly. */
const MAX_OFFERS = 12
const PLAIN_TEXT = /^[^\p{Cc}\p{Cf}\u2028\u2029]{1,300}$/u

/** `usual`: for calls of its kind. `narrow`: under an ask rule, where a file stands for itself. `exact`: for itself. */
type Width = 'usual' | 'narrow' | 'exact'

/** All that a call still lacks, or nothing if any of it can't be remembered. */
export function offersFor(analysis: Analysis, unanswered: Catch[], uncovered: Part[], escalation?: string): Offer[] {
  const caughtParts = new Set(unanswered.map(({ part }) => part))
  const needs: { part: Part; width: Width; rule?: string }[] = [
    ...unanswered.map(
      ({ part, certain, rule }) => ({ part, width: certain ? 'narrow' : 'exact', rule: rule.text }) as const,
    ),
    ...uncovered.filter(part => !caughtParts.has(part)).map(part => ({ part, width: 'usual' }) as const),
  ]
  const answersByPattern = new Map<string, Set<string>>()
  let wholeCall: string[] | undefined
  for (const { part, width, rule } of needs) {
    const own = answersByPattern.size < MAX_OFFERS ? patternsFor(part, analysis, width) : 'call'
    const patterns =
      own === 'call' || own.length > MAX_OFFERS ? (wholeCall ??= exactPatterns(callText(analysis), analysis)) : own
    if (patterns.length === 0) return []
    for (const pattern of patterns) {
      const answers = answersByPattern.get(pattern) ?? new Set()
      answersByPattern.set(pattern, rule === undefined ? answers : answers.add(rule))
    }
  }
  return [...answersByPattern].map(([pattern, answers]) => ({
    pattern,
    ...(answers.size > 0 && { answers: [...answers] }),
    ...(escalation !== undefined && { escalation }),
  }))
}

/** The patterns that would cover a part. `call` when only the whole call pins it down, and none if it has a secret. */
function patternsFor(part: Part, analysis: Analysis, width: Width): string[] | 'call' {
  const patterns = width === 'exact' ? undefined : widePatterns(part, analysis, width)
  if (patterns?.every(pattern => PLAIN_TEXT.test(pattern) && !hasSecret(pattern))) return patterns
  const text = part.kind === 'command' ? commandText(part, analysis.place) : undefined
  return text === undefined ? 'call' : exactPatterns(text, analysis)
}

function exactPatterns(text: string | undefined, analysis: Analysis): string[] {
  if (text === undefined || analysis.mayBePassword || !isNameable(analysis)) return []
  // Even a digest would give a short secret away to guessing. Our own quoting must not hide one.
  if (hasSecret(text) || hasSecret(text.replaceAll(`'"'"'`, "'"))) return []
  return [`${analysis.toolName}(=${exactKey(text, analysis)})`]
}

const isNameable = ({ toolName }: Analysis): boolean => /^[\w.:/@-]{1,200}$/.test(toolName)

function widePatterns(part: Part, analysis: Analysis, width: Width): string[] | undefined {
  switch (part.kind) {
    case 'tool':
      return isNameable(analysis) && analysis.source === undefined ? [analysis.toolName] : undefined
    case 'file':
      return filePatterns([part], analysis, width)
    case 'command': {
      const files = sinkFiles(part)
      return files.length > 0 ? filePatterns(files, analysis, width, true) : commandPatterns(part, analysis)
    }
    case 'unknown':
      return undefined
  }
}

function filePatterns(
  files: FilePart[],
  { place, shell }: Analysis,
  width: Width,
  isSink = false,
): string[] | undefined {
  const patterns: string[] = []
  for (const file of files) {
    const tool = file.access === 'read' || file.access === 'unknown' ? 'read' : 'write'
    for (const { real, certain } of file.locations) {
      const relative = below(place.workspace, real, place)
      // A folder's pattern would take in all that is below it.
      if (!certain || relative === '' || below(real, place.workspace, place) !== undefined || real !== real.trim())
        return undefined
      const path = relative === undefined ? real : `./${relative}`
      const isEdit = width === 'usual' && tool === 'write' && !shell && isOrdinaryWorkspacePath(real, place)
      // A command's operand may be a folder.
      const isExact = /[*?[{\\,，)]/.test(path) || (shell !== undefined && file.role === 'implied' && !isSink)
      patterns.push(isEdit ? 'write(./**)' : `${tool}(${isExact ? '=' : ''}${path})`)
    }
  }
  return patterns
}

function commandPatterns(command: CommandPart, { tool, place, source }: Analysis): string[] | undefined {
  if (chainOf(command).some(isOpenEnded) || readsByChance(command) || !isWithinReach(command, place)) return undefined
  const { heads, used, complete } = namingOf(command)
  if (!complete || used.some(word => word.kind !== 'literal') || wordsToName(command, place).length > 0)
    return undefined
  const variables = variablesToName(command)
  const words = [...variables, ...heads.flat()]
  if (words.some(word => word.includes('*') || word === '') || heads[0]![0]!.includes('=')) return undefined
  // Only the words around it may show that a word is a secret.
  const spelled = command.invocation.words
    .map(word => word.value)
    .join(' ')
    .slice(0, 4000)
  const masked = source !== undefined && maskSecrets(spelled)
  if (masked && masked !== spelled && !used.every(word => masked.includes(word.value))) return undefined
  return heads.map(head => `${tool}(${[...variables, ...head].map(quote).join(' ')} *)`)
}

function isOpenEnded({ invocation, inline, hidden, finding, runs }: CommandPart): boolean {
  const { program } = invocation
  const runsAnything = (program.shell && !runs) || program.runs === 'feeder' || finding?.launches?.length
  return inline || hidden !== undefined || Boolean(program.exact || runsAnything)
}

/** A wildcard made for a program's reading form would cover its writing form too. */
function readsByChance({ invocation, changes }: CommandPart): boolean {
  const { read, writes, outputs, inspect, maxOperands, runs } = invocation.program
  return !changes && (!read || [writes, outputs, inspect, maxOperands, runs].some(field => field !== undefined))
}
