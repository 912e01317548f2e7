import * as z from 'zod'
import { MESSAGES } from '../messages/index.ts'
import type { Locale } from '../messages/index.ts'
import { messageOf } from '../mistake.ts'
import { shapesIn } from '../schema.ts'
import { addItem } from './list.ts'
import type { RuleSource, Stance } from './types.ts'

type List = z.ZodOptional<z.ZodNullable<z.ZodType<RuleSource[]>>>

/** A list of deny or ask rules, in which one that can match nothing is an error. */
export const rulesIn = (locale: Locale): List => listIn(locale, 'forbid')

export const allowRulesIn = (locale: Locale): List => listIn(locale, 'allow')

/** A key with nothing after it is null in YAML. */
const unlessEmpty = <Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> =>
  z.preprocess(input => (input === null || input === '' ? undefined : input), schema.optional()).optional()

function listIn(locale: Locale, stance: Stance): List {
  const { expecting, mapping, text, flag } = shapesIn(locale)
  const { expected } = MESSAGES[locale].rules
  // YAML reads `port: 80` as a number, where the user means the glob "80".
  const glob = z.union([z.string(), z.number(), z.boolean()], expecting(expected.glob)).transform(String)
  const match = z.string(expecting(expected.rule))
  const ruleMapping = mapping(
    {
      match,
      args: z.record(z.string(), glob, expecting(expected.args)).optional(),
      in: text.optional(),
      except: z
        .preprocess(input => (typeof input === 'string' ? [input] : input), z.array(match, expecting(expected.list)))
        .optional(),
      once: unlessEmpty(flag),
      reason: unlessEmpty(text),
    },
    expected.rule,
  )
  // Not a union, whose error would hide which key of the mapping is wrong.
  const rule = z.unknown().transform((input, context): RuleSource => {
    const { data, error } = typeof input === 'string' ? { data: input, error: undefined } : ruleMapping.safeParse(input)
    for (const { message, path } of error?.issues ?? []) context.addIssue({ code: 'custom', message, path })
    try {
      if (data !== undefined) addItem({ rules: [], skipped: [] }, data, stance)
    } catch (problem) {
      context.addIssue(messageOf(problem, locale))
    }
    return data ?? z.NEVER
  })
  return z.array(rule, expecting(expected.list)).nullish()
}
