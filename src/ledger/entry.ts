import * as z from 'zod'

const scope = z.enum(['session', 'workspace'])

export const grantSchema = z.object({
  id: z.string(),
  pattern: z.string(),
  scope,
  time: z.number(),
  answers: z.array(z.string()).optional(),
  escalation: z.string().optional(),
  callId: z.string().optional(),
})

const call = {
  callId: z.string(),
  /** The calling subagent's session id, since its `callId` may repeat its parent's. */
  agent: z.string().optional(),
  tool: z.string(),
  summary: z.string(),
}

/** What a call was judged in, besides config and the ledger. Logged, so that it can be replayed. */
const setting = z.object({
  sandbox: z.string().optional(),
  policy: z.enum(['ask', 'never']),
  /** How the user can be reached. `orphan`: a subagent whose root session is out of reach. */
  channel: z.enum(['card', 'approval', 'chat', 'none', 'orphan']),
  /** Where relative paths start, if not in the workspace; `null` for somewhere unknown. */
  directory: z.string().nullable().optional(),
})

const decision = z.object({
  kind: z.literal('decision'),
  ...call,
  ...setting.shape,
  verdict: z.enum(['allow', 'deny', 'ask']),
  by: z.enum(['read', 'default', 'rule', 'grant', 'user', 'budget', 'unattended', 'other', 'error']),
  counted: z.boolean(),
  rule: z.string().optional(),
  /** The grants that covered the call, whole: the journal may be gone when the log is read. */
  grants: z.array(grantSchema).optional(),
  /** Why it was denied, as a short code. */
  cause: z.string().optional(),
  /** How dsh's approval ended, for the verdict `ask`. */
  outcome: z.string().optional(),
  /** Where the call leaves a persistent shell. */
  movesTo: z.string().nullable().optional(),
})

/** The user was asked. One with no decision after it was never answered. */
const card = z.object({
  kind: z.literal('card'),
  ...call,
  ...setting.shape,
  permission: z.boolean(),
  budget: z.boolean(),
})

const grant = grantSchema.extend({ kind: z.literal('grant') })

const revoke = z.object({ kind: z.literal('revoke'), id: z.string(), pattern: z.string(), scope, time: z.number() })

const budget = z.object({
  kind: z.literal('budget'),
  /** `resumed` ends a stop or a lift, and keeps the count. */
  action: z.enum(['reset', 'resumed', 'released', 'extended', 'stopped']),
  cause: z.enum(['message', 'word', 'goal', 'schedule', 'card', 'kept']),
  /** For `extended`: how many more changes may run. */
  more: z.int().positive().optional(),
})

/** Compiled, since a resume checks every entry in the log. */
export const entrySchema = z.compile(z.discriminatedUnion('kind', [decision, card, grant, revoke, budget]))

export type Entry = z.infer<typeof entrySchema>
export type DecisionEntry = z.infer<typeof decision>
export type CardEntry = z.infer<typeof card>
export type GrantEntry = z.infer<typeof grant>
export type RevokeEntry = z.infer<typeof revoke>
export type BudgetEntry = z.infer<typeof budget>
export type HeldGrant = z.infer<typeof grantSchema>
export type Scope = z.infer<typeof scope>
export type Setting = z.infer<typeof setting>

export interface Unreadable {
  kind: 'unreadable'
  problem: string
}

/** What the folds take: our entries, and the few things that dsh's own events say. */
export type Fact =
  | Entry
  | Unreadable
  | { kind: 'turn'; turn: number; running: boolean }
  | { kind: 'sandbox'; sandbox: string }
  | { kind: 'policy'; policy: Setting['policy'] }
  | { kind: 'sent' }
  | { kind: 'prompted'; automatic: boolean }
  | { kind: 'reopened' }
