import * as z from 'zod'
import type { RuleSource } from './types.ts'
import { expecting, mapping, text } from '../schema.ts'
import { parseRule } from './parse.ts'

// YAML reads `port: 80` as a number, where the user means the glob "80".
const glob = z.union([z.string(), z.number(), z.boolean()], expecting('a glob')).transform(String)

const ruleMapping = mapping(
  {
    match: z.string(expecting('a rule such as bash(git push *)')),
    args: z.record(z.string(), glob, expecting('a glob per argument, such as { name: blocked }')).optional(),
    in: text.optional(),
    reason: text.optional(),
  },
  'a rule such as bash(git push *)',
)

// Not a union, whose error would hide which key of the mapping is wrong.
const rule = z.unknown().transform((input, context): RuleSource => {
  const { data, error } = typeof input === 'string' ? { data: input, error: undefined } : ruleMapping.safeParse(input)
  for (const { message, path } of error?.issues ?? []) context.addIssue({ code: 'custom', message, path })
  try {
    if (data !== undefined) parseRule(data)
  } catch (problem) {
    context.addIssue((problem as Error).message)
  }
  return data ?? z.NEVER
})

export const rules = z.array(rule, expecting('a list of rules, such as [bash(git push *)]')).nullish()
