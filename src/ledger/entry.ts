import * as z from 'zod'
import { riskSchema } from '../analysis/risk/risk.ts'

const scope = z.enum(['session', 'workspace'])

export const grantSchema = z.object({
  id: z.string(),
  pattern: z.string(),
  scope,
  time: z.number(),
  answers: z.array(z.string()).optional(),
  escalation: z.string().optional(),
  callId: z.string().optional(),
  /** What an exact pattern is for, if that is kept as a digest. */
  about: z.string().optional(),
  /** When it ends, in milliseconds since 1970. */
  expires: z.number().optional(),
  /** It is a remembered denial. */
  deny: z.literal(true).optional(),
  /** For a repository's grant: the folder below its root where the pattern's paths start. Empty for the root. */
  folder: z.string().optional(),
})

const call = {
  callId: z.string(),
  /** The calling subagent's session id, since its `callId` may repeat its parent's. */
  agent: z.string().optional(),
  /** What that subagent was called by the agent that started it. */
  label: z.string().optional(),
  tool: z.string(),
  summary: z.string(),
  /** Where relative paths start, if not in the workspace; `null` for somewhere unknown. */
  directory: z.string().nullable().optional(),
  /** The sandbox mode that it asks for, if that is a wider one. */
  escalation: z.string().optional(),
  /** The files that it is known to change, from the workspace if they are in it. */
  files: z.array(z.string()).optional(),
  /** Missing only in entries of 0.1.0, which looked for none. */
  risks: z.array(riskSchema).optional(),
}

/** What a call was judged in, besides config and the ledger. Logged, so that it can be replayed. */
const mode = z.object({
  sandbox: z.string().optional(),
  policy: z.enum(['ask', 'never']),
  /** How the user can be reached. `orphan`: a subagent whose root session is out of reach. */
  channel: z.enum(['card', 'approval', 'chat', 'none', 'orphan']),
})

const decision = z.object({
  kind: z.literal('decision'),
  ...call,
  ...mode.shape,
  verdict: z.enum(['allow', 'deny', 'ask']),
  by: z.enum(['read', 'default', 'rule', 'grant', 'risk', 'user', 'budget', 'unattended', 'other', 'error']),
  counted: z.boolean(),
  rule: z.string().optional(),
  /** The file that the rule came from, and the reason that it gives. */
  source: z.string().optional(),
  reason: z.string().optional(),
  /** The real paths of the files that it makes. */
  creates: z.array(z.string()).optional(),
  /** The grants that covered the call, whole: the journal may be gone when the log is read. */
  grants: z.array(grantSchema).optional(),
  /** Why it was denied, as a short code. */
  cause: z.string().optional(),
  /** How dsh's approval ended, for the verdict `ask`. */
  outcome: z.string().optional(),
})

/** Something stopped a call after its decision had let it through. It takes back what that decision used. */
const blocked = decision
  .pick({ callId: true, agent: true, tool: true, counted: true, files: true, creates: true })
  .extend({
    kind: z.literal('blocked'),
    cause: z.enum(['approval', 'other', 'flush', 'cancelled']),
  })

/** The user was asked. One with no decision after it was never answered. */
const card = z.object({
  kind: z.literal('card'),
  ...call,
  ...mode.shape,
  permission: z.boolean(),
  budget: z.boolean(),
})

const grant = grantSchema.extend({ kind: z.literal('grant') })

const revoke = z.object({ kind: z.literal('revoke'), id: z.string(), pattern: z.string(), scope, time: z.number() })

/** The user trusts a repository's policy file, for as long as its content has this digest. */
const trust = z.object({ kind: z.literal('trust'), file: z.string(), digest: z.string(), time: z.number() })

/** A journal's first line: the folder that it is for. */
const workspace = z.object({ kind: z.literal('workspace'), path: z.string() })

const budget = z.object({
  kind: z.literal('budget'),
  /** `resumed` ends a stop or a lift, and keeps the count. */
  action: z.enum(['reset', 'resumed', 'released', 'extended', 'stopped']),
  cause: z.enum(['message', 'word', 'goal', 'schedule', 'guest', 'card', 'kept']),
  /** For `extended`: how many more changes may run. */
  more: z.int().positive().optional(),
})

/** Compiled, since a resume checks every entry in the log. */
export const entrySchema = z.compile(
  z.discriminatedUnion('kind', [decision, blocked, card, grant, revoke, trust, workspace, budget]),
)

export type Entry = z.infer<typeof entrySchema>
export type DecisionEntry = z.infer<typeof decision>
export type BlockedEntry = z.infer<typeof blocked>
export type TrustEntry = z.infer<typeof trust>
export type CardEntry = z.infer<typeof card>
export type GrantEntry = z.infer<typeof grant>
export type RevokeEntry = z.infer<typeof revoke>
export type BudgetEntry = z.infer<typeof budget>
export type HeldGrant = z.infer<typeof grantSchema>
export type Scope = z.infer<typeof scope>
export type Mode = z.infer<typeof mode>

/** Why an entry can't be read. */
export const flawSchema = z.object({
  what: z.enum(['json', 'format', 'later', 'field']),
  /** The later format's number, or the field's name. */
  detail: z.string().optional(),
  /** A journal's file and line. */
  at: z.string().optional(),
})

export type Flaw = z.infer<typeof flawSchema>

export interface Unreadable {
  kind: 'unreadable'
  flaw: Flaw
}

/** What the folds take: our entries, and the few things that dsh's own events say. */
export type Fact =
  | Entry
  | Unreadable
  | { kind: 'turn'; turn: number; running: boolean }
  | { kind: 'sandbox'; sandbox: string }
  | { kind: 'policy'; policy: Mode['policy'] }
  | { kind: 'sent' }
  | { kind: 'prompted'; from: 'user' | 'guest' | 'goal' | 'schedule' }
  | { kind: 'reopened' }
