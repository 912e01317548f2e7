import type { Flaw } from '../../ledger/entry.ts'
import { cli, plural } from './cli.ts'

/** The codes that don't speak for themselves. */
const CAUSES: Record<string, string> = {
  stop: 'answered Stop',
  timeout: 'timed out',
  unanswered: 'never answered',
  abandoned: 'its program ended first',
  flush: 'the log could not be written',
  nobody: 'nobody to ask',
  remembered: 'remembered denial',
  unseen: 'the user could not be shown it',
  'policy-file': "the repository's policy can't be read",
  orphan: 'root session out of reach',
  unloaded: 'gate reloaded',
  'policy-never': 'approval policy is never',
}

export { plural }

function flaw({ what, detail, at }: Flaw): string {
  const why = {
    json: 'it is not JSON',
    format: 'it names no format version',
    later: `it has format ${detail}, from a later release; upgrade dsh-grant-ledger`,
    field: `its "${detail}" is wrong or missing`,
  }
  return at ? `${at}: ${why[what]}` : why[what]
}

export const en = {
  cli,
  /** A code from an entry or a verdict, such as `allow` or `workspace`. */
  word: (code: string): string => CAUSES[code] ?? code,
  columns: ['TIME', 'TURN', 'EVENT', 'BY', 'CALL OR RULE', 'DETAIL'],
  legend: '* used budget, ↳ by a subagent',
  until: (time: string) => `until ${time}`,
  denial: 'denial',
  sandbox: (mode: string) => `sandbox ${mode}`,
  flaw,
  unreadable: (found: Flaw) => `an entry can't be read, since ${flaw(found)}`,
}

export type Text = typeof en
