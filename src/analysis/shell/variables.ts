import { posix } from 'node:path'
import { LIMITS } from '../limits.ts'
import { slashed } from '../paths.ts'
import { FED } from '../programs/files.ts'
import { editValue } from './parameters.ts'
import { foldersOf } from './state.ts'
import type { Frame, ShellState } from './state.ts'
import { dynamic, literal, NUMBER, UNKNOWN } from './steps.ts'
import type { Word } from './steps.ts'

/** `$a`, `$1`, `$@`, the start of `${…}` or `$(…)`, a command in backticks, or the `{}` of `xargs`. */
const BASH_REFERENCE = /\$(?:[a-z_]\w*|[\d@*#?$!]|[{(])|`[^`]*`|^<\(|\{\}/gi
/** `$a`, `$env:A`, `$file.FullName`, `$args[0]`, `@args`, or the start of `${…}`, `$(…)` or a word's `(…)`. */
const POWERSHELL_REFERENCE = /\$(?:\w+:)?\w+(?:\.(?:FullName|Path|Name)\b|\[-?\d+\])?|\$[{(]|^@?\(|^@\w+$/gi
/** `!(dist)` or `@(a|b)`. */
const EXTENDED_GLOB = /[!@*+?]\([^()]*\)/
/** `${name[index]operation}`, as in `${files[0]%.txt}`. */
const BRACED = /^\$\{((?:env:)?\w+|[@*])(?:\[[^\]]*\])?(.*)\}$/is

/** A word that becomes several arguments: `"$@"`, `"${files[@]}"` or PowerShell's `@options`. */
export const isSpread = ({ value, kind }: Word): boolean =>
  kind === 'dynamic' && /^(\$\{?[@*](:[\d:]+)?\}?|\$\{\w+\[[@*]\]\}|@\w+|\$args)$/.test(value)

/** The values that a word may take. One that stays `dynamic` depends on something that the script doesn't show. */
export function expand(word: Word, state: ShellState, frame: Frame): Word[] {
  if (word.kind === 'glob' && frame.shell === 'bash' && EXTENDED_GLOB.test(word.value)) {
    return [{ value: word.value.split(EXTENDED_GLOB).join('*'), kind: 'glob', some: true }]
  }
  const isFed = frame.captured.has(FED) && word.value.includes(FED)
  if ((word.kind !== 'dynamic' && !isFed) || word.value.length > LIMITS.pathLength) return [word]
  const { value } = word
  let choices = [literal('')]
  let from = 0
  for (const { 0: start, index } of value.matchAll(frame.shell === 'bash' ? BASH_REFERENCE : POWERSHELL_REFERENCE)) {
    if (index < from) continue
    const reference = /[({]$/.test(start) ? value.slice(index, closerOf(value, index + start.length - 1)) : start
    const values = frame.captured.get(reference) ?? valuesOf(reference, state, frame) ?? [dynamic(reference)]
    if (choices.length * values.length > LIMITS.expansions) return [dynamic(value)]
    const between = plain(value.slice(from, index))
    choices = choices.flatMap(choice => values.map(each => concat(choice, between, each)))
    from = index + reference.length
  }
  if (from === 0) return [word]
  const results = choices.map(choice => concat(choice, plain(value.slice(from))))
  if (results.some(result => result.value.length > LIMITS.pathLength)) return [dynamic(value)]
  return (word.splits ? results.flatMap(split) : results).map(each => ({
    ...each,
    some: each.some ?? word.some,
    dots: each.dots ?? word.dots,
  }))
}

/** Fills in the arguments that have one possible value. A command's name is never trusted to a variable. */
export function substitute(words: Word[], state: ShellState, frame: Frame): Word[] {
  if (!words.some(word => word.kind === 'dynamic')) return words
  return words.flatMap((word, index) => {
    if (word.kind !== 'dynamic' || word.value === FED || (index === 0 && !isSpread(word))) return word
    const choices = expand(word, state, frame)
    if (isSpread(word) && state.variables.has(/\w+/.exec(word.value.replace(/^.args$|:.*/, ''))?.[0] ?? '@'))
      return choices
    if (choices.some(choice => choice.kind === 'dynamic' || choice.some)) return word
    // A heredoc's text stays out of the arguments, and so out of any pattern.
    if (word.value.includes('<<')) return word
    const isOptions =
      choices.some(({ value }) => /^--?\w/.test(value)) && !choices.some(({ value }) => /\s/.test(value))
    return choices.length === 1 || isOptions ? choices : word
  })
}

export function split(word: Word): Word[] {
  if (word.kind === 'dynamic') return [word]
  const values = word.value.split(/\s+/).filter(Boolean)
  return values.map(value => ({ ...word, value, kind: /[*?]/.test(value) ? 'glob' : word.kind }))
}

/** Text between references. Braces are left there only when they were too many to expand. */
const plain = (value: string): Word => ({
  value,
  kind: /\{.*(,|\.\.)/.test(value) ? 'dynamic' : /[*?]/.test(value) ? 'glob' : 'literal',
})

export function concat(...pieces: Word[]): Word {
  const has = (kind: Word['kind']): boolean => pieces.some(piece => piece.kind === kind)
  const word: Word = {
    value: pieces.map(piece => piece.value).join(''),
    kind: has('dynamic') ? 'dynamic' : has('glob') ? 'glob' : 'literal',
  }
  for (const mark of ['some', 'dots'] as const) if (pieces.some(piece => piece[mark])) word[mark] = true
  for (const { among } of pieces) if (among) word.among = among
  return word
}

/** The index after the bracket that closes the one at `opener`. */
function closerOf(text: string, opener: number): number {
  const closer = text[opener] === '(' ? ')' : '}'
  let depth = 0
  for (let at = opener; at < text.length; at++) {
    if (text[at] === text[opener]) depth++
    else if (text[at] === closer && --depth === 0) return at + 1
  }
  return text.length
}

function valuesOf(reference: string, state: ShellState, frame: Frame): Word[] | undefined {
  if (/^\$([#?$!]|\{#|\(\()/.test(reference)) return [NUMBER]
  const [, name, operation = ''] = BRACED.exec(reference) ?? /^[$@]([\w:]+|[@*])(?:\[.*|(\..*))?$/.exec(reference) ?? []
  if (name === undefined) return undefined
  const values = lookUp(name, state, frame)
  if (operation.startsWith('.')) {
    return /^\.name/i.test(operation) ? values?.map(each => ({ ...each, value: posix.basename(each.value) })) : values
  }
  const fallback = /^:?([-=+])(.*)$/s.exec(operation)
  if (fallback) {
    const given = expand(
      { value: fallback[2]!.replace(/^(["'])(.*)\1$/s, '$2'), kind: /[$`]/.test(operation) ? 'dynamic' : 'literal' },
      state,
      frame,
    )
    if (fallback[1] === '+') return [literal(''), ...given]
    return (values ?? [dynamic(`\${${name}}`)]).flatMap(each =>
      each.kind === 'dynamic' ? [each, ...given] : each.value ? each : given,
    )
  }
  // `${@:2}` is some of the arguments, and `${a:?}` only checks.
  if (/^(:?\?|$)/.test(operation) || /^[@*]$/.test(name)) return values
  return values?.map(each => editValue(each, operation) ?? dynamic(reference))
}

/** How the variable that `$name` refers to is filed. PowerShell ignores case. */
export function variableKey(name: string, shell: Frame['shell']): string {
  if (shell === 'bash') return name === '*' ? '@' : name
  if (/^env:/i.test(name)) return name.slice(4).toUpperCase()
  const key = name.replace(/^(script|global|local):/i, '').toLowerCase()
  return key === 'args' ? '@' : key === 'psitem' ? '_' : key
}

function lookUp(
  name: string,
  { variables, directory, previous }: ShellState,
  { place, shell }: Frame,
): Word[] | undefined {
  const key = variableKey(name, shell)
  const assigned = variables.get(key)
  if (assigned) return assigned
  // An argument past the last one is empty.
  if (/^[1-9]$/.test(key) && variables.has('@')) return [literal('')]
  const folder = (path: string | undefined): Word[] | undefined => (path ? [literal(slashed(path, place))] : undefined)
  switch (shell === 'pwsh' ? key.toUpperCase() : key) {
    case 'HOME':
    case 'USERPROFILE':
      return folder(place.home)
    case 'DSH_HOME':
      return folder(place.dshHome)
    case 'DSH_SESSION_JSONL':
      return [dynamic(`${slashed(place.dshHome, place)}/sessions/${UNKNOWN.value}`)]
    case 'DSH_PROFILE_DIR':
      return [dynamic(`${slashed(place.dshHome, place)}/profiles/${UNKNOWN.value}`)]
    case 'TMPDIR':
    case 'TEMP':
    case 'TMP':
      return folder(place.temp[0])
    case 'PWD':
      return directory.known ? foldersOf(directory).map(literal) : undefined
    case 'OLDPWD':
      return previous?.known ? foldersOf(previous).map(literal) : undefined
    case 'RANDOM':
    case 'PID':
      return [NUMBER]
    default:
      return undefined
  }
}
