import type { Analysis } from '../analysis/facts.ts'
import type { CommandPart, FilePart, Part } from '../analysis/parts.ts'
import { below, isInGitFolder } from '../analysis/paths.ts'
import type { Risk } from '../analysis/risk/risk.ts'
import { hasSecret, maskSecrets } from '../analysis/secrets.ts'
import { quote } from './command-pattern.ts'
import { isProjectCheck } from './cover-command.ts'
import { urlsOf } from './domain.ts'
import { callTexts, commandTexts, exactKey, textFrom } from './exact.ts'
import type { Pinned } from './exact.ts'
import { startOfOffers } from './folders.ts'
import { CHECKS } from './parse.ts'
import { chainOf, editedFiles, isSink, isWithinReach, namingOf, variablesToName, wordsToName } from './reach.ts'
import { holdsWords, passesRule, subjectOf } from './risky.ts'
import type { Catch } from './rule.ts'
import { parseGrant } from './sets.ts'
import { verbOf, verbsOf } from './sql.ts'
import { textOf } from './text.ts'
import type { Offer } from './types.ts'

const ANY_EDIT = 'write(./**)'
/** More patterns than this can't be read on a card, so the call is remembered exactly. */
const MAX_OFFERS = 12
const PLAIN_TEXT = /^[^\p{Cc}\p{Cf}\u2028\u2029]{1,300}$/u

/** `usual`: for calls of its kind. `narrow`: where a file or a check stands for itself. `exact`: for itself. */
type Width = 'usual' | 'narrow' | 'exact'

/** What no rule or grant settles in a call. */
export interface Needs {
  unanswered?: Catch[]
  risks?: Risk[]
  uncovered: Part[]
  escalation?: string
}

/** All that a call still lacks, or nothing if any of it can't be remembered. */
export function offersFor(analysis: Analysis, needs: Needs): Offer[] {
  const { unanswered = [], risks = [], escalation } = needs
  if (risks.some(risk => risk.kind === 'work' || passesRule(risk)) || unanswered.some(({ rule }) => rule.once))
    return []
  const answersByPattern = new Map<string, Set<string>>()
  let wholeCall: string[] | undefined
  for (const [part, width] of widthsOf(analysis, needs)) {
    const own = answersByPattern.size < MAX_OFFERS ? patternsFor(part, analysis, width) : 'call'
    const patterns = own === 'call' || own.length > MAX_OFFERS ? (wholeCall ??= exactRuleFor(analysis)) : own
    if (patterns.length === 0) return []
    const rules = unanswered.filter(found => found.part === part).map(({ rule }) => rule.text)
    for (const pattern of patterns)
      answersByPattern.set(pattern, new Set([...(answersByPattern.get(pattern) ?? []), ...rules]))
  }
  return [...answersByPattern].map(([pattern, answers]) => ({
    pattern,
    ...(answers.size > 0 && { answers: [...answers] }),
    ...(escalation !== undefined && { escalation }),
    ...(pattern.includes('(=sha256:') && { about: analysis.summary }),
  }))
}

/** Each part, with the narrowest width that any of its needs calls for. */
function widthsOf(analysis: Analysis, { unanswered = [], risks = [], uncovered, escalation }: Needs): Map<Part, Width> {
  const widths = new Map<Part, Width>()
  const narrow = (part: Part, width: Width): void => {
    if (widths.get(part) !== 'exact' && (width !== 'usual' || !widths.has(part))) widths.set(part, width)
  }
  for (const { part, certain } of unanswered) narrow(part, certain ? 'narrow' : 'exact')
  // Every check, with the sandbox off, would be more than was asked for.
  for (const part of uncovered)
    narrow(part, escalation !== undefined && part.kind === 'command' && !isSink(part) ? 'narrow' : 'usual')
  for (const risk of risks) {
    const part = subjectOf(risk, analysis)
    const isSpelled =
      part.kind === 'file'
        ? !risk.words?.length
        : part.kind === 'tool' && isOfferedByName(part, analysis) && holdsWords(analysis.toolName, risk)
    narrow(part, isSpelled ? 'narrow' : 'exact')
  }
  return widths
}

/** The patterns that would cover a part. `call` when only the whole call pins it down, and none if it has a secret. */
function patternsFor(part: Part, analysis: Analysis, width: Width): string[] | 'call' {
  const patterns = width === 'exact' ? undefined : widePatterns(part, analysis, width)
  if (patterns?.every(isKeepable)) return patterns
  const [pinned] = part.kind === 'command' ? commandTexts(part) : []
  return pinned ? exactRuleFor(analysis, pinned) : 'call'
}

const isKeepable = (pattern: string): boolean =>
  PLAIN_TEXT.test(pattern) && !hasSecret(pattern) && parseGrant({ id: '', pattern, folder: '' }).tool !== ''

/** The exact rule for a call, or for one of its commands. None if that would hold a secret. */
export function exactRuleFor(analysis: Analysis, pinned: Pinned | undefined = callTexts(analysis)[0]): string[] {
  if (!pinned || analysis.mayBePassword || !isNameable(analysis)) return []
  const text = textFrom(startOfOffers(analysis), pinned, analysis.place)
  // Even a digest would give a short secret away to guessing. Our own quoting must not hide one.
  if (hasSecret(text) || hasSecret(text.replaceAll(`'"'"'`, "'"))) return []
  return [`${nameIn(analysis)}(=${exactKey(text, analysis)})`]
}

const isNameable = ({ toolName }: Analysis): boolean => /^\w[\w.:/@-]{0,199}$/.test(toolName)

/** With a capital, it might be taken for one of Claude Code's tools. */
const nameIn = ({ toolName, tool }: Analysis): string => (/^[A-Z]/.test(toolName) ? tool : toolName)

function widePatterns(part: Part, analysis: Analysis, width: Width): string[] | undefined {
  switch (part.kind) {
    case 'tool':
      return isNameable(analysis) && analysis.source === undefined ? toolPatterns(part, analysis) : undefined
    case 'file':
      return filePatterns([part], analysis, width)
    case 'command': {
      const files = isSink(part) ? editedFiles(part) : []
      if (files.length > 0) return filePatterns(files, analysis, width, true)
      return width === 'usual' && isProjectCheck(part, analysis) ? [CHECKS] : commandPatterns(part, analysis)
    }
    case 'unknown':
      return undefined
  }
}

/** A tool's name, kept to the hosts of its URLs or to the verb of its SQL. Undefined for SQL of several verbs. */
function toolPatterns(part: Part, analysis: Analysis): string[] | undefined {
  const match = nameIn(analysis)
  const queries = Object.entries(analysis.arguments).filter(([name, sql]) => verbOf(name, sql) && /^\w+$/.test(name))
  if (queries.some(([, sql]) => verbsOf(String(sql)).length > 1)) return undefined
  const verbs = queries.map(([name, sql]) => [name, `${verbOf(name, sql)} *`])
  if (verbs.length > 0) return [textOf({ match, args: Object.fromEntries(verbs) })]
  const hosts = urlsOf(part, analysis).map(url => url.hostname)
  const canName = hosts.length > 0 && hosts.every(host => /^[\w.-]+$/.test(host))
  return canName ? hosts.map(host => `${match}(domain:${host})`) : [match]
}

const isOfferedByName = (part: Part, analysis: Analysis): boolean =>
  toolPatterns(part, analysis)?.[0] === nameIn(analysis)

function filePatterns(files: FilePart[], analysis: Analysis, width: Width, isRedirect = false): string[] | undefined {
  const { place, shell } = analysis
  const start = startOfOffers(analysis)
  const patterns: string[] = []
  for (const file of files) {
    const tool = file.access === 'read' || file.access === 'unknown' ? 'read' : 'write'
    if (file.unlisted.length > 0) return undefined
    for (const { real, certain } of file.locations) {
      // A folder's pattern would take in all that is below it.
      if (!certain || below(real, start, place) !== undefined || real !== real.trim()) return undefined
      const relative = below(start, real, place)
      const path = relative === undefined ? real : `./${relative}`
      const isEdit = width === 'usual' && tool === 'write' && relative !== undefined && !isInGitFolder(relative)
      // A command's operand may be a folder.
      const isExact = /[*?[{\\,，)]/.test(path) || (shell !== undefined && file.role === 'implied' && !isRedirect)
      patterns.push(isEdit ? ANY_EDIT : `${tool}(${isExact ? '=' : ''}${path})`)
    }
  }
  return patterns
}

function commandPatterns(command: CommandPart, analysis: Analysis): string[] | undefined {
  const { tool, place } = analysis
  if (chainOf(command).some(isOpenEnded) || readsByChance(command) || !isWithinReach(command, place)) return undefined
  const { heads, used, complete } = namingOf(command)
  const isPlain = used.every(({ kind, value }) => kind === 'literal' && value !== '' && !value.includes('*'))
  if (!complete || !isPlain || wordsToName(command, analysis).length > 0) return undefined
  const variables = variablesToName(command)
  if (variables.some(word => word.includes('*')) || heads[0]![0]!.includes('=')) return undefined
  // Only the words around it may show that a word is a secret.
  const spelled = command.invocation.words
    .map(word => word.value)
    .join(' ')
    .slice(0, 4000)
  const masked = maskSecrets(spelled)
  if (masked !== spelled && !used.every(word => masked.includes(word.value))) return undefined
  // The stars in a route stand for its numbers.
  const spell = (word: string): string => (/^[\w./*-]+$/.test(word) ? word : quote(word))
  return heads.map(head => `${tool}(${[...variables, ...head].map(spell).join(' ')} *)`)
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
