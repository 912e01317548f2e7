import * as z from 'zod'
import { flawSchema, grantSchema, type Fact, type Mode } from './entry.ts'
import type { RepositoryPolicy, Settings } from './settings.ts'

export const grantsSchema = z.object({
  held: z.array(grantSchema),
  /** The digests of the policy files that the user trusts. */
  trusted: z.array(z.string()),
  /** Set once an entry could not be read: why, and how many grants that has suspended. */
  damage: z.object({ flaw: flawSchema, suspended: z.number() }).optional(),
  /** The session's own modes, which override dsh's configured ones. */
  sandbox: z.string().optional(),
  policy: z.enum(['ask', 'never']).optional(),
})

export const budgetSchema = z.object({
  used: z.number(),
  /** The latest files that have been counted, as entries name them. */
  changed: z.array(z.string()),
  /** The real paths of the latest files that the agent has made since the user wrote. */
  created: z.array(z.string()),
  /** The highest count that an extension allows. */
  extendedTo: z.number(),
  lifted: z.boolean(),
  stopped: z.boolean(),
  /** dsh's own turn number, which every entry carries. */
  turn: z.number(),
  running: z.boolean(),
  /** The user's latest message was sent while the agent worked. */
  interjected: z.boolean(),
  /** That message was sent before the stop, so it can't end it. */
  sentBeforeStop: z.boolean(),
  /** A goal or a schedule prompted the agent last. */
  automatic: z.boolean(),
  /** The agent itself has started a goal, which has had no round yet, or a schedule. */
  ownGoal: z.boolean(),
  ownSchedule: z.boolean(),
})

export type Grants = z.infer<typeof grantsSchema>
export type Budget = z.infer<typeof budgetSchema>

/** What the entries so far add up to. */
export interface State {
  budget: Budget
  session: Grants
  workspace: Grants
}

/** What else the engine goes by. */
export interface Context {
  /** Milliseconds since 1970. */
  time: number
  mode: Mode
  settings: Settings
  policy?: RepositoryPolicy
  /** Why no call can be judged, if that is so. */
  failure?: string
  /** Where the workspace is within its repository, which is where a new grant's paths start. */
  folder: string
  newId(): string
}

export interface Situation {
  state: State
  context: Context
}

export interface Projection<Value> {
  key: string
  /** dsh caches state on disk under this number: raise it whenever the state or the fold changes. */
  version: number
  schema: z.ZodType<Value>
  initial: Value
  /** Returns the same object for a fact that changes nothing. */
  evolve(state: Value, fact: Fact): Value
}
