import type { RiskKind } from './risk.ts'

/** What a call may do to files, and the kind of risk that each is. The messages' `risks` follow this list. */
export const STAKES = {
  changes: 'work',
  untracked: 'work',
  history: 'work',
  branch: 'work',
  commits: 'work',
  stash: 'work',
  reflog: 'work',
  unresolved: 'work',
  unchecked: 'work',
  readsSecret: 'secrets',
  sendsSecret: 'secrets',
  overwritesSecret: 'secrets',
  stagesSecret: 'secrets',
  searchesSecret: 'secrets',
  searchesDenied: 'secrets',
  deletesOutside: 'system',
  replacesOutside: 'system',
  movesOutside: 'system',
  permissions: 'system',
  startup: 'system',
  hook: 'system',
  systemFile: 'system',
} as const satisfies Record<string, RiskKind>

/** A risk before it is cut down for the log. */
export interface Stake {
  what: keyof typeof STAKES
  items: string[]
  part: number
  words?: string[] | undefined
}

export type Found = [what: Stake['what'], item: string]

/** One stake for each `what` among a part's findings. */
export function stakesOf(found: Found[], part: number): Stake[] {
  if (found.length === 0) return []
  return Array.from(
    Map.groupBy(found, ([what]) => what),
    ([what, own]) => ({ what, items: [...new Set(own.map(([, item]) => item))], part }),
  )
}

const MAX_ALIKE = 10

/** A long script's stakes of one sort become one, which belongs to no part, so that no rule covers it by spelling one. */
export function condensed(stakes: Stake[]): Stake[] {
  if (stakes.length <= MAX_ALIKE) return stakes
  return [...Map.groupBy(stakes, ({ what }) => what)].flatMap(([what, own]) =>
    own.length > MAX_ALIKE ? { what, items: [...new Set(own.flatMap(({ items }) => items))], part: -1 } : own,
  )
}
