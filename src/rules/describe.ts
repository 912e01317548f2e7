import type { Messages } from '../messages/index.ts'
import { quote } from './command-pattern.ts'
import type { PathPattern } from './path-pattern.ts'
import type { Rule } from './rule.ts'
import { parseGrant } from './sets.ts'
import { mappingOf, spellingOf } from './text.ts'
import type { Grant, Offer } from './types.ts'

type Words = Messages['rules']['covers']

/** What an offer or a grant is for, as a phrase of plain text: `any edit in this workspace`. */
export function describeOffer(offer: Offer & Partial<Grant>, { rules: { covers: words } }: Messages): string {
  const rule = parseGrant({ id: '', folder: '', ...offer })
  const { args, workspace } = rule
  let phrase = subjectOf(rule, offer.about, words)
  if (args) phrase = words.withArguments(phrase, args)
  if (workspace !== undefined) phrase = words.inWorkspace(phrase, workspace)
  return offer.escalation === undefined ? phrase : words.escalated(phrase, offer.escalation)
}

function subjectOf(rule: Rule, about: string | undefined, words: Words): string {
  const { pattern, tool, text, folder, grant } = rule
  if (!tool) return text
  switch (pattern?.kind) {
    case undefined: {
      const server = /^mcp__([^*]+)__\*$/.exec(tool)?.[1]
      return server ? words.server(server) : words.tool(/^[\w*.:/@-]+/.exec(text)![0])
    }
    case 'checks':
      return words.checks
    case 'domain':
      return words.domain(text.slice(0, text.indexOf('(')), pattern.host)
    case 'exact': {
      const exactly = pattern.key.startsWith('sha256:') ? words.digest(tool, about) : words.exactly(pattern.key)
      return folder ? words.from(exactly, folder) : exactly
    }
    case 'path':
      return filesOf(pattern, rule, words)
    case 'command': {
      const command = [...pattern.assignments, ...pattern.words]
        .map(word => (/\s/.test(word) ? quote(word) : word))
        .join(' ')
      return grant?.deny ? words.anyCommand(command) : pattern.open ? words.command(command) : words.exactly(command)
    }
    case 'line':
      return text
  }
}

function filesOf({ base, glob }: PathPattern, { tool, text, folder }: Rule, words: Words): string {
  const use = tool === 'read' || tool === 'grep' ? words.read : words.edit
  if (base === '.' && !glob) return folder ? use.in(folder) : use.inWorkspace
  if (base === '/' && !glob) return use.anywhere
  const path = (spellingOf(mappingOf(text).match).pattern ?? '').replace(/^=/, '')
  const shown = path.replace(/^\.\//, folder ? `${folder}/` : '')
  return shown.endsWith('/**') ? use.in(shown.slice(0, -3)) : use.of(shown)
}
