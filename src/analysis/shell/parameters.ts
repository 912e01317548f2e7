import { LIMITS } from '../limits.ts'
import { wildcard } from '../wildcard.ts'
import type { Word } from './steps.ts'

/** `%.txt` or `##*.`, whose pattern has no variables, quotes or wildcards but `*`. */
const TRIM = /^(##?|%%?)([^$`"'\\?[]*)$/
/** `/old/new` or `//old/new`, both plain text. */
const REPLACE = /^(\/\/?)([^$`"'\\?[*/#%]+)(?:\/([^$`"'\\&]*))?$/

/** A value after the operation in bash's `${name%.txt}` and its like, if that can be told. */
export function editValue(word: Word, operation: string): Word | undefined {
  if (word.kind === 'dynamic' || word.value.length > LIMITS.nameLength) return undefined
  const value = edited(word.value, operation)
  if (value === undefined) return undefined
  return word.kind === 'glob' ? { ...word, value, some: true } : { ...word, value }
}

function edited(text: string, operation: string): string | undefined {
  if (operation === ',,') return text.toLowerCase()
  if (operation === '^^') return text.toUpperCase()
  const [, slashes, old = '', replacement = ''] = REPLACE.exec(operation) ?? []
  if (slashes) return text[slashes === '/' ? 'replace' : 'replaceAll'](old, replacement)
  const [, operator, pattern = ''] = TRIM.exec(operation) ?? []
  if (!operator) return undefined
  const matches = wildcard(pattern)
  for (let tried = 0; tried <= text.length; tried++) {
    // A doubled operator takes the longest match.
    const length = operator.length === 2 ? text.length - tried : tried
    const cut = operator.startsWith('#') ? length : text.length - length
    const [start, end] = [text.slice(0, cut), text.slice(cut)]
    if (matches(operator.startsWith('#') ? start : end)) return operator.startsWith('#') ? end : start
  }
  return text
}
