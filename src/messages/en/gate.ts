import type { Cause } from '../../ledger/call.ts'
import type { AskCause } from '../../rules/types.ts'

/** The rule or grant patterns that a message names. */
export interface Named {
  rule: string
  patterns: string[]
}

function allowIt({ patterns }: Named): string {
  return patterns.length > 0
    ? `To allow it, add allow: ${JSON.stringify(patterns)} to the grant-ledger config.`
    : 'To allow it, set askFor: nothing in the grant-ledger config.'
}

export const en = {
  permission: {
    header: 'Permission',
    question: 'Allow this call?',
    once: 'Allow once',
    session: 'Allow for this session',
    workspace: 'Allow in this workspace',
    deny: 'Deny',
    hints: (patterns: string) => ({
      once: 'Nothing is remembered.',
      session: `Remembers ${patterns}, across restarts.`,
      workspace: `Remembers ${patterns} for every session here.`,
      deny: 'Or type below what to do instead.',
    }),
    remembers: 'Would be remembered:',
    onceOnly: "This call can't be remembered.",
    changes: 'Changes:',
    suspended: (problem: string) => `Earlier grants are suspended, since an entry can't be read: ${problem}.`,
    escalation: (mode: string) => `It asks to run with the sandbox widened to ${mode}.`,
  },
  budget: {
    header: 'Budget',
    question: (count: number) => `This would be change ${count} of this turn. Go on?`,
    more: (more: number) => `Allow ${more} more`,
    rest: 'Allow the rest of this turn',
    stop: 'Stop',
    moreHint: 'This call is the first of them.',
    restHint: 'No limit until your next message.',
    stopHint: 'No more changes until your next message. Reads still run.',
    approvalHint: (more: number) => `The turn's budget is spent; approving allows ${more} more changes.`,
  },
  askedBy: (name: string) => `Subagent ${name} asks:`,
  why: {
    rule: (rule: string) => `The ask rule ${rule} matches.`,
    unclear: (rule: string) => `The rule ${rule} may match, and the call can't be read well enough to tell.`,
    protected: () => "It changes dsh's config, its session logs or the grant journal.",
    risk: () => 'It puts something at stake.',
    ungated: () => "It starts an agent whose own calls don't come through this gate.",
    default: () => 'No rule or grant covers it.',
    escalation: () => 'No grant covers this escalation.',
  } satisfies Record<AskCause, (rule: string) => string>,

  denied: (why: string) => `Denied by dsh-grant-ledger: ${why}`,
  cause: {
    rule: (rule: string) => `the deny rule ${rule} matches.`,
    remembered: (rule: string) => `the user has denied ${rule}.`,
    risk: () => 'the config denies calls with this risk.',
    abandoned: () => 'its run_code program ended before the call was approved.',
    unseen: () => "this call needs approval, and the editor can't show a subagent's call. Leave it to the root agent.",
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
    risk: allowIt,
    ungated: allowIt,
    default: allowIt,
    escalation: () => 'To allow it, run dsh in a wider permission mode.',
  } satisfies Record<AskCause, (named: Named) => string>,

  count: (used: number, limit: number) => `Changes this turn: ${used}/${limit}.`,
  reminder: 'Keep to what was asked.',
  warning: (word: string) =>
    `Stop making changes. Report what is done and what is left, and ask the user to reply "${word}" to go on.`,
  configRejected: 'The edited config was rejected, and is not in force.',
  tellUser: 'Tell the user so.',
  commandResult: 'Pass this result of /grants on to the user:',
}

export type Text = typeof en
