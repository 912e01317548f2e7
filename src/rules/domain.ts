import { domainToASCII } from 'node:url'
import type { Analysis } from '../analysis/facts.ts'
import type { Part } from '../analysis/parts.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import { Mistake } from '../mistake.ts'

export interface DomainPattern {
  kind: 'domain'
  host: string
}

/** `example.com`, `*.example.com`, `localhost:3000`, `[::1]`. */
const HOST = /^([\w*.-]+|\[[\da-f:]+\])(:\d+)?$/
const URL_ARGUMENT = /ur[li]s?$/i
const MAX_DEPTH = 4

export function parseHost(pattern: string): string {
  const spelled = pattern.trim().toLowerCase()
  const host = (/\P{ASCII}/u.test(spelled) ? domainToASCII(spelled) : spelled).replace(/\.$/, '')
  if (HOST.test(host)) return host
  throw new Mistake(({ rules }) => rules.notAHost(URL.parse(spelled)?.host || spelled.split('/')[0] || 'example.com'))
}

/** A leading `*.` takes subdomains at any depth. Any other star stays within one label. */
export function isOnHost(pattern: string, url: URL): boolean {
  const labels = (/:\d+$/.test(pattern) ? url.host : url.hostname).replace(/\.$/, '').split('.')
  const wanted = pattern.split('.')
  const own = wanted[0] === '*' ? labels.slice(-wanted.length) : labels
  return own.length === wanted.length && own.every((label, at) => matchesWildcard(wanted[at]!, label))
}

/** The URLs among a command's words, or else among the tool's arguments. */
export function urlsOf(part: Part, analysis: Analysis): URL[] {
  if (part.kind === 'command') return part.invocation.words.flatMap(({ value }) => urlsIn(value))
  return part.kind === 'tool' ? urlsIn(analysis.arguments) : []
}

function urlsIn(value: unknown, name = '', depth = 0): URL[] {
  if (typeof value === 'object' && value !== null && depth < MAX_DEPTH) {
    return Object.entries(value).flatMap(([key, item]) => urlsIn(item, Array.isArray(value) ? name : key, depth + 1))
  }
  if (typeof value !== 'string') return []
  const text = value.trim()
  if (!URL_ARGUMENT.test(name) && !/^(https?|wss?|ftp):\/\/\S+$/i.test(text)) return []
  // A browser takes `example.com/a` and `localhost:3000` for addresses too.
  const url = URL.parse(/^[a-z][\w+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`)
  return url ? [url] : []
}
