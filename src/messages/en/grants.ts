import type { Scope } from '../../ledger/entry.ts'
import type { Why } from '../../ledger/grounds.ts'
import { plural } from './audit.ts'

const SCOPES = { session: 'session', workspace: 'workspace' }

export const en = {
  description: 'Show, add or revoke permission grants',
  usage: [
    '/grants: the budget and every grant',
    '/grants allow <rule> [--workspace]: for example, /grants allow bash(npm test *)',
    '/grants revoke <id|all>',
    '/grants log [n]: the latest decisions',
    '/grants check <command>: what would happen to it',
  ].join('\n'),
  notUnderstood: (input: string) => `"/grants ${input}" doesn't fit the usage, so nothing was changed. Usage:`,

  status: {
    rejected: 'The edited config was rejected, and is not in force.',
    profile: (name: string) => `profile ${name}`,
    budget: (used: number, limit: number) => `budget ${used}/${limit}`,
    grants: (count: number) => (count === 0 ? 'no grants' : plural(count, 'grant')),
    config: (askFor: string, deny: number, ask: number, allow: number) =>
      `askFor: ${askFor} · rules: ${deny} deny, ${ask} ask, ${allow} allow`,
    stopped: 'Changes are stopped until your next message.',
    lifted: 'The budget is lifted for this turn.',
    extended: (limit: number) => `The budget is extended: its next card comes at change ${limit}.`,
    fullAccess: 'Full access waives the default askFor: mcp. Rules and the budget still apply.',
    unattended: 'Nobody can be asked here, so a call that needs a card is denied.',
    countsOnly: 'That waives the budget, which only counts until you set hardLimit.',
    damage: (scope: Scope, suspended: number, problem: string) =>
      `An unreadable entry suspended ${plural(suspended, `${scope} grant`)}; grant again what you need (${problem}).`,
    used: (count: number) => `used ${count}× in this session`,
    escalation: (mode: string) => `(sandbox ${mode})`,
  },

  allowed: (rule: string, scope: Scope, id: string) => `Allowed ${rule} in this ${scope}, as grant ${id}.`,
  alreadyAllowed: (rule: string, scope: Scope, id: string) => `Grant ${id} already allows ${rule} in this ${scope}.`,
  noSuchTool: (name: string) => `This session has no tool named ${name}. For a command, write bash(${name} *).`,
  holdsSecret: 'That rule holds a secret, which a grant would store. Put * in its place, or allow the call once.',
  denyWins: (rule: string) => `The deny rule ${rule} still wins where it matches.`,
  askWins: (rule: string) => `The ask rule ${rule} still asks where it matches. To lift it: /grants allow ${rule}`,
  revoked: (grants: string[]) =>
    grants.length === 0 ? 'There is no grant to revoke.' : `Revoked ${grants.join(', ')}.`,
  noSuchGrant: (id: string) => `No grant has the id ${id}, so nothing was revoked. /grants lists the ids.`,
  latest: (shown: number, all: number, legend: string) =>
    all === 0 ? 'Nothing is logged yet.' : `The latest ${shown} of ${plural(all, 'row')} (${legend}):`,

  scopes: SCOPES,

  check: {
    effect: { read: 'read', change: 'change' },
    verdicts: { allow: 'allow', ask: 'ask', deny: 'deny' },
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
      error: () => 'the gate denies every call for now',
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
