import { dynamic, literal, UNKNOWN } from '../steps.ts'
import type { Word } from '../steps.ts'
import { concat } from '../variables.ts'

/** A here-string, a string in single or double quotes, or bare text. */
const QUOTED = /@(['"])[^\S\n]*\n([^]*)\n\1@|'([^']*)'('?)|"([^"]*)"|[^'"]+/gy
/** A string, a number or a variable, and what follows it: `'a',` or `$file.Name +`. */
const OPERAND =
  /\s*(@(['"])\s*\n[^]*?\n\2@|'[^']*'|"[^"]*"|\d+|\$[\w:]+(?:\.(?:FullName|Path|Name)\b|\[-?\d+\])?)\s*([,+]|$)/giy
const TEMP_PATH = /\[(?:System\.)?IO\.Path\]::GetTemp(?:Path|(FileName))\(\)/gi
/** A property that says nothing that we know of a path: `$file.BaseName`. */
const OTHER_PROPERTY = /^\$[\w:]+\.(?!(FullName|Path|Name)([\\/]|$))/i

export function toWord(text: string): Word {
  if (text.startsWith('{') || text.startsWith('@{')) return literal(text)
  if (/^(\(|@[\w(])/.test(text)) return dynamic(text)
  if (OTHER_PROPERTY.test(text)) return dynamic(`$(${text})`)
  let value = ''
  let expands = false
  for (const [all, hereMark, here, single, doubled, double] of text.matchAll(QUOTED)) {
    const piece = here ?? single ?? double ?? all
    if (single !== undefined || hereMark === "'") value += piece + (doubled ? "'" : '')
    else {
      expands ||= /(?<!`)\$(?!(true|false)$)[\w{(]/i.test(piece)
      value += piece.replace(/`(.)/g, '$1')
    }
  }
  return { value, kind: expands ? 'dynamic' : /[*?]/.test(value) ? 'glob' : 'literal' }
}

/** The values of a list of strings and variables, such as `'a', $b + '.txt'`. Any other expression is unknown. */
export function valuesIn(expression: string): Word[] {
  const text = withoutBrackets(expression).replace(TEMP_PATH, (_, file?: string) =>
    file ? '"$env:TEMP/tmpXXXX.tmp"' : '"$env:TEMP/"',
  )
  const words: Word[] = []
  let operator = ','
  for (const [, operand = '', , next = ''] of text.matchAll(OPERAND)) {
    if (operator === '+' && /^\d/.test(operand)) return [UNKNOWN]
    // Braces keep a variable's name apart from the text that is added to it.
    const word = toWord(next === '+' ? operand.replace(/^\$([\w:]+)$/, '${$1}') : operand)
    words.push(operator === '+' ? concat(words.pop()!, word) : word)
    operator = next
  }
  return operator === '' ? words : [UNKNOWN]
}

/** `(a)`, `$(a)` or `@(a).FullName` as `a`. */
const withoutBrackets = (text: string): string =>
  /^[$@]?\(([^]*)\)(?:\.(?:FullName|Path))?$/i.exec(text.trim())?.[1] ?? text.trim()
