import { stringify } from 'yaml'
import type { Text } from '../messages/en/audit.ts'
import { printable } from '../printable.ts'
import { dayOf } from './render.ts'
import type { Suggestions } from './suggest.ts'

/** YAML to paste into `.dsh/grants.yml`, one document for each repository. `revoke` is the command that revokes here. */
export function describeSuggestions({ since, rules, unused }: Suggestions, revoke: string, { cli }: Text): string[] {
  const words = cli.suggest
  const policies = [...Map.groupBy(rules, ({ workspace }) => workspace)].flatMap(([workspace, own]) => [
    '---',
    `# ${words.heading(workspace)}`,
    'allow:',
    ...own.map(({ rule, cards, sessions }) => `  - ${scalar(rule)} # ${words.saves(cards, sessions)}`),
  ])
  const stale = [
    '',
    `# ${words.unused(dayOf(since))}`,
    ...unused.map(({ id, time, rule, workspace = '' }) => `#   ${[id, dayOf(time), rule, workspace].join('  ')}`),
    `# ${words.revoke(`${revoke} ${unused.map(({ id }) => id).join(' ')}`)}`,
  ]
  return [
    ...(rules.length > 0 ? policies.slice(1) : [`# ${words.none(dayOf(since))}`]),
    ...(unused.length > 0 ? stale : []),
  ].map(printable)
}

function scalar(text: string): string {
  return stringify(text, { lineWidth: 0, blockQuote: false }).trimEnd()
}
