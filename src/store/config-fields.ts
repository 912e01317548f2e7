// A config as the text of a form's fields, each named by its key: `hardLimit`, `risks.work`, `deny`.
import { parse, stringify } from 'yaml'
import { Mistake } from '../mistake.ts'

export type Fields = Record<string, string>

const LISTS = ['deny', 'ask', 'allow', 'include', 'exclude']

/** A list has one rule on each line. An unset key has no field. */
export function fieldsOf(config: object): Fields {
  const fields = Object.entries(config).flatMap(([key, value]): [string, string][] => {
    if (value === undefined || value === null) return []
    if (Array.isArray(value)) return [[key, value.map(lineOf).join('\n')]]
    if (typeof value !== 'object') return [[key, String(value)]]
    return Object.entries(fieldsOf(value)).map(([inner, text]) => [`${key}.${inner}`, text])
  })
  return Object.fromEntries(fields)
}

/** What a field's text stands for, or undefined if it is blank. The schema reads a number or a flag from a string. */
export function valueOf(key: string, text: string): unknown {
  if (text.trim() === '') return undefined
  if (!LISTS.includes(key)) return text
  // A line pasted from a YAML list keeps its dash.
  const lines = text.split(/[\r\n]/).map(line => line.trim().replace(/^- +/, ''))
  return lines.filter(Boolean).map(line => ruleIn(line, key))
}

/** A rule needs none of YAML's quotes here, unless it spans lines. */
export function lineOf(rule: unknown): string {
  if (typeof rule === 'string') return rule.includes('\n') ? JSON.stringify(rule) : rule
  return stringify(rule, { collectionStyle: 'flow', lineWidth: 0, doubleQuotedAsJSON: true }).trim()
}

function ruleIn(line: string, key: string): unknown {
  try {
    return /^["'{]/.test(line) ? parse(line, { logLevel: 'error' }) : line
  } catch {
    throw new Mistake(({ config: words }) => words.under(key, words.unreadableLine(line)))
  }
}
