import * as z from 'zod'
import { grantSchema, type Fact } from './entry.ts'

const directory = z.string().nullable()

export const grantsSchema = z.object({
  held: z.array(grantSchema),
  /** Set once an entry could not be read: why, and how many grants that has suspended. */
  damage: z.object({ problem: z.string(), suspended: z.number() }).optional(),
  /** The session's own modes, which override dsh's configured ones. */
  sandbox: z.string().optional(),
  policy: z.enum(['ask', 'never']).optional(),
  /** Each persistent shell's last move, by `shellKey`. A grant doesn't follow one out of the workspace. */
  shells: z.record(z.string(), z.object({ from: directory.optional(), to: directory })),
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

export function shellKey(call: { tool: string; agent?: string }): string {
  return `${call.tool}:${call.agent ?? ''}`
}

export interface Projection<State> {
  key: string
  /** dsh caches state on disk under this number: raise it whenever the state or the fold changes. */
  version: number
  schema: z.ZodType<State>
  initial: State
  /** Returns the same object for a fact that changes nothing. */
  evolve(state: State, fact: Fact): State
}
