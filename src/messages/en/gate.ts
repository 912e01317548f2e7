import type { Cause } from '../../ledger/causes.ts'
import type { AskCause } from '../../rules/types.ts'

/** The rule or grant patterns that a message names. */
export interface Named {
  rule: string
  patterns: string[]
  /** The kinds of risk that the call runs. */
  kinds: string[]
}

function allowIt({ patterns }: Pick<Named, 'patterns'>): string {
  return patterns.length > 0
    ? `To allow it, add allow: ${JSON.stringify(patterns)} to the grant-ledger config.`
    : 'To allow it, set askFor: nothing in the grant-ledger config.'
}

export const en = {
  denied: (why: string) => `Denied by dsh-grant-ledger: ${why}`,
  cause: {
    rule: (rule: string) => `the deny rule ${rule} matches.`,
    remembered: (rule: string) => `the user has denied ${rule}.`,
    risk: () => 'the config denies calls with this risk.',
    abandoned: () => 'its run_code program ended before the call was approved.',
    unseen: () => "this call needs approval, and the editor can't show a subagent's call. Leave it to the root agent.",
    'policy-file': () => "the repository's policy file can't be read, so no change runs until the user mends it.",
    denied: () => 'the user denied this call.',
    stop: () => "the user stopped this turn's changes. Make no more; report where the work stands.",
    stopped: () => 'changes are stopped until the user next writes. Reads still run; report where the work stands.',
    timeout: () => 'the card went unanswered until askTimeout passed.',
    cancelled: () => 'the turn was stopped before the call was approved.',
    unloaded: () => 'the gate was reloaded before the call was approved. The call may be tried again.',
    orphan: () => "this subagent's root session can't be asked, since it is closed or idle.",
    chat: () => "this call needs the user's consent, and this chat can't show a card.",
    nobody: () => 'this call needs approval, and nobody is there to ask.',
    'policy-never': () => 'this call needs approval, and the approval policy is "never", so nobody was asked.',
    'chat-question': () => "this chat can't show a question card. Ask in plain text, then end your turn.",
    'subagent-escalation': () => 'dsh lets no subagent widen the sandbox. Leave this call to the root agent.',
    'policy-escalation': () => 'the approval policy is "never", under which dsh rejects every sandbox escalation.',
    'other-ask': () => "another plugin wants this call approved, and dsh can't ask for that in this session.",
    other: () => 'another plugin denied this call.',
    error: () => 'the gate failed, so it refuses the call.',
  } satisfies Record<Cause, (rule: string) => string>,
  noWorkaround: 'Do not try to reach the same result another way; tell the user if the task needs it.',
  userSaid: (text: string) => `The user wrote: ${text}`,
  spent: (limit: number) => `The turn's budget (hardLimit: ${limit}) is spent.`,
  raiseLimit: 'To allow more, raise hardLimit in the grant-ledger config, or remove it.',
  askForWord: (word: string) => `Report where the work stands, and ask the user to reply "${word}" to go on.`,
  askForLines: (lines: string) => `Ask the user to send this as a message, then try again:\n${lines}`,
  remedy: {
    rule: ({ rule }: Named) => `To allow it, remove ${JSON.stringify(rule)} from ask: in the grant-ledger config.`,
    unclear: () => 'Write the command out plainly, so that it can be checked.',
    protected: () => 'No config allows that: the user must make the change, or approve it on a card.',
    risk: ({ patterns, kinds }: Named) =>
      patterns.length > 0
        ? allowIt({ patterns })
        : `To allow such calls, set risks: { ${kinds.map(kind => `${kind}: allow`).join(', ')} } in the grant-ledger config.`,
    ungated: allowIt,
    default: allowIt,
    escalation: () => 'To allow it, run dsh in a wider permission mode.',
  } satisfies Record<AskCause, (named: Named) => string>,

  count: (used: number, limit: number) => `Changes this turn: ${used}/${limit}.`,
  reminder: 'Keep to what was asked.',
  warning: (word: string) =>
    `Stop making changes. Report what is done and what is left, and ask the user to reply "${word}" to go on.`,
  policyShape: 'a mapping with deny, ask and allow',
  policyMisnamed: (file: string) => `${file}: rename it to grants.yml`,
  policyTooLarge: (file: string) => `${file}: it must be a plain file of at most 1 MB`,
  configRejected: 'A saved config of dsh-grant-ledger is not in force.',
  stepFailed: (why: string) => `dsh-grant-ledger could not update this turn's budget: ${why}.`,
  tellUser: 'Tell the user so.',
  commandResult: 'Pass this result of /grants on to the user:',
}

export type Text = typeof en
