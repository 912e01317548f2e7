import * as z from 'zod'

export const RISK_KINDS = ['work', 'remote', 'secrets', 'system'] as const

/** Something irreplaceable that a call puts at stake. Entries record it whole, so that replay needs no second look. */
export const riskSchema = z.object({
  kind: z.enum(RISK_KINDS),
  /** What would happen, as a key of the messages' `risks` or `hazards`. */
  what: z.string(),
  /** The first few things at stake, such as files or branches, with secrets masked. */
  items: z.array(z.string()),
  /** How many there are, if more than `items` lists. */
  total: z.number().optional(),
  /** The index of the analysis's part that does it, or -1 if many do. */
  part: z.number(),
  /** The words that a rule must spell to cover it, such as `publish` or `--force`. */
  words: z.array(z.string()).optional(),
})

export type Risk = z.infer<typeof riskSchema>
export type RiskKind = Risk['kind']
