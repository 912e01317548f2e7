import type { RiskKind } from '../../analysis/risk/risk.ts'
import type { AskCause } from '../../rules/types.ts'
import { plural } from './audit.ts'

export const en = {
  permission: {
    header: 'Permission',
    question: 'Allow this call?',
    once: 'Allow once',
    session: 'Allow for this session',
    workspace: 'Allow in this workspace',
    trust: "Trust this repository's policy",
    deny: 'Deny',
    hints: {
      once: 'Nothing is remembered.',
      session: 'Remembered in this session.',
      workspace: 'Remembered for every session here.',
      trust: 'Its allow rules hold until it is edited.',
      deny: 'Or type below what to do instead.',
    },
  },
  budget: {
    header: 'Budget',
    question: (used: number) => `This turn has made ${plural(used, 'change')}. Allow more?`,
    word: (word: string) =>
      `Typing ${word} allows the rest of the turn. Other text stops it. The agent reads what you type.`,
    more: (more: number) => `Allow ${more} more`,
    rest: 'Allow the rest of this turn',
    stop: 'Stop',
    moreHint: 'This call is the first of them.',
    restHint: 'No limit until your next message.',
    stopHint: 'Only reads, until your next message.',
    approvalHint: (more: number) => `The turn's budget is spent; approving allows ${plural(more, 'more change')}.`,
  },
  risks: {
    work: 'Work at stake',
    remote: 'A remote system at stake',
    secrets: 'Secrets at stake',
    system: 'This machine at stake',
  } satisfies Record<RiskKind, string>,
  othersWait: (count: number) => `${plural(count, 'more call')} waiting`,
  expires: (seconds: number) => `no answer in ${seconds} s is a no`,

  askedBy: (name: string) => `Subagent ${name} asks:`,
  script: (lines: number) => `Runs a script of ${lines} lines:`,
  creates: (file: string) => `Creates ${file}`,
  replaces: (file: string) => `Replaces all of the existing file ${file}`,
  edits: (file: string) => `Edits ${file}`,
  editsEverywhere: (file: string) => `Edits ${file}, wherever this text is`,
  patches: (files: string[]) => `Patches ${files.join(', ')}`,
  moreLines: (count: number) => `…and ${plural(count, 'more line')}.`,
  moreCharacters: (count: number) => `…and ${plural(count, 'more character')}.`,
  inFolder: (folder: string) => `Runs in ${folder}.`,
  unknownFolder: "The folder that it runs in isn't known.",
  changes: (files: string[], more: number, unknown: boolean) =>
    `Changes ${files.join(', ')}${more > 0 ? ` and ${more} more` : ''}${unknown ? ", and files that can't be named beforehand" : ''}.`,

  sentence: (text: string) => `${text}.`,
  escalation: (mode: string) =>
    mode === 'danger-full-access'
      ? 'It runs with the sandbox off (danger-full-access).'
      : `It runs with the sandbox widened to ${mode}.`,
  justification: (text: string) => `The agent's reason: ${text}`,
  why: {
    rule: (rule: string) => `The ask rule ${rule} matches.`,
    unclear: (rule: string) => `The rule ${rule} may match, and the call can't be read well enough to tell.`,
    protected: () => "It could change dsh's config, its session logs or the grants themselves.",
    ungated: () => "It starts an agent whose own calls don't come through this gate.",
    default: () => 'No rule or grant covers it.',
    escalation: () => 'No grant covers this escalation.',
  } satisfies Record<Exclude<AskCause, 'risk'>, (rule: string) => string>,
  suspended: (problem: string) => `Earlier grants are suspended, since an entry can't be read: ${problem}.`,
  remembers: (things: string[]) => `Would be remembered: ${things.join('; ')}.`,
  trustRules: (rules: string[]) => `Trusting \`.dsh/grants.yml\` allows ${rules.join(', ')}.`,
}
