import type { HeldGrant, Scope } from '../../ledger/entry.ts'
import type { Why } from '../../ledger/causes.ts'
import { plural } from './audit.ts'

const SCOPES = { session: 'session', workspace: 'workspace' }

export const en = {
  description: 'Show, add or revoke permission grants',
  usage: [
    '/grants: the budget, the rules in force and every grant',
    '/grants allow <rule> [--workspace] [--for 30m]: for example, /grants allow bash(npm test *)',
    '/grants deny <rule> [--workspace] [--for 30m]',
    '/grants revoke <id|all>',
    '/grants check <call>: what would happen to it, as in check git push, or check read .env',
    '/grants log [n]: the latest decisions',
    '/grants suggest: allow rules for what you keep approving',
    "/grants trust, /grants untrust: whether the allow rules of the repository's .dsh/grants.yml hold",
  ].join('\n'),
  notUnderstood: (input: string, meant?: string) =>
    `"/grants ${input}" doesn't fit, so nothing was changed${meant ? `; did you mean /grants ${meant}?` : '.'} Usage:`,
  theDenial: (pattern: string) => `(the denial of ${pattern})`,
  noRule: 'Give a rule. Nothing was changed. Usage:',
  noSuchOption: (name: string) => `There is no option ${name}, so nothing was changed. Usage:`,
  notADuration: (value: string) => `--for takes a time such as 30m, 2h or 7d, not "${value}". Nothing was changed.`,

  status: {
    rejected: 'A saved config is not in force.',
    failure: 'Every call is denied.',
    skipped: (rule: string, why: string) => `The allow rule ${rule} is skipped: ${why}`,
    denial: 'denies',
    expires: (when: string) => `(ends ${when})`,
    profile: (name: string) => `profile ${name}`,
    budget: (used: number, limit: number) => `budget ${used}/${limit}`,
    grants: (count: number) => (count === 0 ? 'no grants' : plural(count, 'grant')),
    config: (askFor: string, deny: number, ask: number, allow: number) =>
      `askFor: ${askFor} · rules: ${deny} deny, ${ask} ask, ${allow} allow`,
    stopped: 'Changes are stopped until your next message.',
    lifted: 'The budget is lifted for this turn.',
    extended: (limit: number) => `The budget is extended: its next card comes at change ${limit}.`,
    fullAccess: 'Full access waives the default askFor: mcp. Risks, rules and the budget still apply.',
    unattended: 'Nobody can be asked here, so a call that needs a card is denied.',
    countsOnly: 'That waives the budget, which only counts until you set hardLimit.',
    damage: (scope: Scope, suspended: number, problem: string) =>
      `An unreadable entry suspended ${plural(suspended, `${scope} grant`)}; grant again what you need (${problem}).`,
    used: (count: number) => `used ${count}× in this session`,
    escalation: (mode: string) => `(sandbox ${mode})`,
  },

  policy: {
    status: (file: string, deny: number, ask: number, allow: number) =>
      `${file}: ${deny} deny, ${ask} ask, ${allow} allow`,
    notTrusted: "Its allow rules don't hold until you have read it and typed /grants trust.",
    malformed: "The repository's policy can't be read, so every change is denied.",
    none: (root: string) => `There is no .dsh/grants.yml in ${root}.`,
    trusted: (file: string, rules: number) =>
      `Trusted ${file} until it is edited, with its ${plural(rules, 'allow rule')}.`,
    untrusted: (file: string) => `The allow rules of ${file} don't hold. Its deny and ask rules still do.`,
  },

  remembered: ({ deny, pattern, scope, id }: HeldGrant, lasts?: string) =>
    `${deny ? 'Denied' : 'Allowed'} ${pattern} in this ${scope}${lasts ? ` for ${lasts}` : ''}, as grant ${id}.`,
  alreadyHeld: ({ deny, pattern, scope, id }: HeldGrant) =>
    `Grant ${id} already ${deny ? 'denies' : 'allows'} ${pattern} in this ${scope}.`,
  noSuchTool: (name: string, nearest?: string) =>
    `This session has no tool named ${name}. ${nearest ? `Did you mean ${nearest}?` : name.startsWith('mcp__') ? 'Is its server running?' : `For a command, write bash(${name} *).`}`,
  denialWins: (id: string) =>
    `The remembered denial ${id} still wins where it matches. To end it: /grants revoke ${id}`,
  holdsSecret: 'That rule holds a secret, which a grant would store. Put * in its place, or allow the call once.',
  denyWins: (rule: string) => `The deny rule ${rule} still wins where it matches.`,
  askWins: (rule: string, canLift: boolean) =>
    `The ask rule ${rule} still asks where it matches.${canLift ? ` To lift it: /grants allow ${rule}` : ''}`,
  revoked: (grants: string[]) =>
    grants.length === 0 ? 'There is no grant to revoke.' : `Revoked ${grants.join(', ')}.`,
  noSuchGrant: (id: string) => `No grant has the id or pattern ${id}, so nothing was revoked. /grants lists the ids.`,
  latest: (shown: number, all: number, legend: string) =>
    all === 0 ? 'Nothing is logged yet.' : `The latest ${shown} of ${plural(all, 'row')} (${legend}):`,

  scopes: SCOPES,

  check: {
    effect: { read: 'read', change: 'change' },
    verdicts: { allow: 'allow', ask: 'ask', deny: 'deny' },
    nothing: (tool: string) => `give a command or a path for ${tool}, as in check "git push"`,
    notJson: (tool: string) => `the arguments of ${tool} must be JSON, such as '{"name": "value"}'`,
    atStake: (stake: string) => `At stake: ${stake}`,
    missing: { arguments: "dsh's log lacks its arguments", log: "its subagent's log is missing" },
    verdict: (effect: string, verdict: string, why: string) => `${effect}, ${verdict}: ${why}`,
    why: {
      read: () => 'it only reads',
      default: () => 'no rule matches, and askFor needs no grant for it',
      allowRule: (rule: string) => `it matches the allow rule ${rule}`,
      grant: (grants: string) => `it is covered by grant ${grants}`,
      denyRule: (rule: string) => `it matches the deny rule ${rule}`,
      askRule: (rule: string) => `it matches the ask rule ${rule}`,
      unclear: (rule: string) => `it can't be read well enough to rule out ${rule}`,
      protected: () => "it would change dsh's config, a session log or the grants journal",
      denial: (grants: string) => `it matches the remembered denial ${grants}`,
      risk: () => 'it puts something at stake',
      ungated: () => "it starts an agent whose calls don't come through the gate",
      error: () => "a config or policy can't be read",
      uncovered: () => 'no rule or grant covers it',
      budget: () => "this turn's budget is spent",
      stopped: () => 'changes are stopped until your next message',
      refused: () => 'it can get no approval here',
    } satisfies Record<Why, (rule: string) => string>,
    nobody: 'No card can be shown here, so it is denied.',
    reason: (reason: string) => `Reason: ${reason}`,
    remember: (patterns: string[]) => `A grant would remember: ${patterns.join(', ')}`,
    onceOnly: 'It can only be allowed once: nothing would be remembered.',
  },
}
