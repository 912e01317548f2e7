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

export const en = {
  cli,
  /** A code from an entry or a verdict, such as `allow` or `workspace`. */
  word: (code: string): string => CAUSES[code] ?? code,
  columns: ['TIME', 'TURN', 'EVENT', 'BY', 'CALL OR RULE', 'DETAIL'],
  legend: '* used budget, ↳ by a subagent',
  until: (time: string) => `until ${time}`,
  denial: 'denial',
  sandbox: (mode: string) => `sandbox ${mode}`,
  unreadable: (problem: string) => `an entry can't be read, since ${problem}`,
}

export type Text = typeof en
