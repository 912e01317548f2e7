import * as z from 'zod'
import { grantSchema, type Fact, type Mode } from './entry.ts'
import type { Settings } from './settings.ts'

export const grantsSchema = z.object({
  held: z.array(grantSchema),
  /** Set once an entry could not be read: why, and how many grants that has suspended. */
  damage: z.object({ problem: z.string(), suspended: z.number() }).optional(),
  /** The session's own modes, which override dsh's configured ones. */
  sandbox: z.string().optional(),
  policy: z.enum(['ask', 'never']).optional(),
})

export const budgetSchema = z.object({
  used: z.number(),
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
  /** Why no call can be judged, if that is so. */
  failure?: string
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
