import type { Cause } from '../../ledger/causes.ts'
import type { BlockedEntry } from '../../ledger/entry.ts'

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

export const en = {
  tab: 'Ledger',
  loading: 'Reading the ledger…',
  justNow: 'just now',
  more: (count: number) => `and ${count} more`,
  dismiss: 'Dismiss',
  scope: { session: 'This session', workspace: 'This workspace' },

  waiting: { title: 'A card is waiting', open: 'Go to it' },
  subagent: {
    note: "These are this subagent's calls. It uses the grants and the budget of the main session.",
    open: 'Open the main session',
  },

  alert: {
    load: (problem: string) => `The ledger can't be read, so this may be out of date: ${problem}`,
    notRunning: 'the gate is not running',
    revoke: (problem: string) => `Revoking failed: ${problem}`,
    journal: (problem: string) => `This workspace's grants can't be read, so calls are denied: ${problem}`,
    damage: (problem: string, suspended: number) =>
      `An entry can't be read: ${problem}. Grants before it are suspended: ${suspended}.`,
    policy: (problem: string) => `The repository's policy can't be read, so changes here are denied. ${problem}`,
  },

  grants: {
    title: 'Grants',
    shared: "The main session's grants",
    none: 'Nothing is granted. Answer a card for the session or the workspace, or use /grants allow.',
    denial: 'Remembered denial',
    escalation: (mode: string) => `widens the sandbox to ${mode}`,
    allows: (covered: string) => `Allows ${covered}`,
    denies: (covered: string) => `Denies ${covered}`,
    expires: (when: string) => `ends ${when}`,
    used: (count: number) =>
      `${count === 0 ? 'not used' : count === 1 ? 'used once' : `used ${count} times`} in this session`,
    showUses: 'Show the calls that it let through',
    revoke: 'Revoke',
    older: (count: number) => `/grants lists ${plural(count, 'older grant')} too.`,
  },

  rules: {
    title: 'Rules in force',
    list: { deny: 'Deny', ask: 'Ask', allow: 'Allow' },
    defaults: 'Defaults, with no config file',
    untrusted: 'Not in force until you trust this file, with /grants trust',
    askFor: { nothing: '', mcp: 'MCP tools that change something', changes: 'Every change' },
  },

  timeline: {
    title: 'Timeline',
    none: 'No tool has been called yet.',
    noMatch: 'Nothing matches.',
    search: 'Search calls, rules and grants',
    filter: { all: 'All', allow: 'Allowed', deny: 'Denied', ask: 'Asked', counted: 'Counted' },
    turn: (turn: number) => (turn === 0 ? 'Before the first message' : `Turn ${turn}`),
    changed: (count: number) => `Changed ${plural(count, 'file')}`,
    newer: 'Newer',
    older: 'Older',
    range: (first: number, last: number, total: number) => `${first}–${last} of ${total}`,
  },

  /** The first word of a line. */
  event: {
    allowed: 'Allowed',
    denied: 'Denied',
    blocked: 'Not run',
    waiting: 'Waiting',
    grant: 'Granted',
    forbid: 'Forbidden',
    revoke: 'Revoked',
    trust: 'Trusted',
    budget: 'Budget',
    approval: 'dsh asked',
  },
  by: {
    read: 'It only reads',
    default: 'No rule asks about it',
    rule: 'Rule',
    risk: 'The config denies this risk',
    grant: 'Grant',
    user: 'Your answer',
    budget: 'The budget was spent',
    unattended: 'Nobody could be asked',
    other: 'Another plugin',
    error: 'The gate failed',
  },
  /** The causes that say more than `by` does. */
  cause: {
    stop: 'You stopped the changes',
    stopped: 'Changes were stopped',
    timeout: 'The card timed out',
    unanswered: 'The card was never answered',
    cancelled: 'The turn was cancelled',
    abandoned: 'Its program ended before the card was answered',
    unseen: "The editor can't show a subagent's call",
    'policy-file': "The repository's policy can't be read",
    unloaded: 'The gate was reloaded',
    orphan: 'Its main session was closed',
    chat: "The chat can't show a card",
    'chat-question': "The chat can't show a question",
    'policy-never': 'It needed approval, and the policy is "never"',
    'policy-escalation': 'The policy "never" rejects a wider sandbox',
    'subagent-escalation': "A subagent can't widen the sandbox",
    'other-ask': 'Another plugin asked, and nobody could answer',
    approval: "dsh's approval stopped it",
    other: 'Another plugin stopped it',
    flush: "Its entry couldn't be saved",
  } satisfies Partial<Record<Cause | BlockedEntry['cause'] | 'unanswered', string>>,
  outcome: {
    'allowed-once': 'It was allowed',
    rejected: 'It was rejected',
    cancelled: 'The prompt was withdrawn',
    unavailable: 'Nobody could be asked',
    unanswered: 'The prompt was never answered',
  },
  call: {
    waiting: 'It waits for your answer',
    bookkeeping: "It changes only the agent's own state",
    delegation: "That agent's calls are judged one by one",
    source: 'from',
    reason: (reason: string) => `“${reason}”`,
    escalation: (mode: string) => `asks for the sandbox ${mode}`,
    subagent: (name: string) => `subagent “${name}”`,
    directory: 'in',
    unknownDirectory: 'in an unknown folder',
    counted: 'counted',
  },
  budget: {
    action: {
      reset: 'The count starts again',
      resumed: 'The limit holds again',
      released: 'The limit is lifted for this turn',
      stopped: 'Changes are stopped',
    },
    extended: (more: number) => `${plural(more, 'more change')} allowed`,
    cause: {
      message: 'Your message',
      word: 'Your confirm word',
      guest: "Somebody else's message",
      goal: 'A goal',
      schedule: 'A schedule',
      card: 'Your answer',
      kept: 'Kept from before your message',
    },
  },

  meter: {
    name: 'Budget',
    label: 'Changes',
    hint: (limit: number) => `You are asked before change ${limit}.`,
    shared: 'The main session and its subagents share this budget.',
    lifted: 'limit lifted',
    stopped: 'stopped',
  },
}

export type Words = typeof en
