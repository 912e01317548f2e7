import { closest, distance } from 'fastest-levenshtein'
import * as z from 'zod'
import type { Settings } from './ledger/settings.ts'
import { compileRules, parseRule } from './policy/index.ts'
import type { RuleSource } from './policy/types.ts'

const DEFAULT_FREE_LIMIT = 10
const DEFAULT_HARD_LIMIT = 15
/** A timer holds 2^31 - 1 milliseconds at most. */
const LONGEST_TIMEOUT = 2_000_000

function expecting(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `expected ${what}, got ${JSON.stringify(input) ?? 'nothing'}` }
}

function mapping<Shape extends z.ZodRawShape>(shape: Shape, what: string): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape)
  const explain = (key: string): string => {
    if (key.includes('(')) return `YAML read the rule "${key}: …" as a mapping; put the rule in quotes`
    const guess = closest(key, known)
    const fix =
      distance(key, guess) <= guess.length / 2 ? `did you mean "${guess}"?` : `the keys are ${known.join(', ')}`
    return `unknown key "${key}"; ${fix}`
  }
  return z.strictObject(shape, {
    error: issue =>
      issue.code === 'unrecognized_keys' ? issue.keys.map(explain).join(' ') : expecting(what).error(issue),
  })
}

function oneOf<const Value extends string>(...values: Value[]): z.ZodEnum<{ [Key in Value]: Key }> {
  return z.enum(values, expecting(`one of ${values.join(', ')}`))
}

const text = z.string(expecting('some text')).trim().min(1, expecting('some text'))
const flag = z.boolean(expecting('true or false'))
const count = (least: number): z.ZodInt => {
  const message = expecting(`a whole number from ${least} up`)
  return z.int(message).min(least, message)
}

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

const rules = z.array(rule, expecting('a list of rules, such as [bash(git push *)]')).nullish()
const seconds = expecting(`seconds, above 0 and up to ${LONGEST_TIMEOUT}`)

/** A key with nothing after it is null in YAML, and counts as unset. */
export const Config = mapping(
  {
    deny: rules,
    ask: rules,
    allow: rules,
    askFor: oneOf('nothing', 'mcp', 'changes').nullish(),
    freeLimit: count(0).nullish(),
    hardLimit: count(1).nullish(),
    confirmWord: text.nullish(),
    reminderText: text.nullish(),
    warningText: text.nullish(),
    askReason: text.nullish(),
    include: rules,
    exclude: rules,
    resetOnUserMessage: flag.nullish(),
    resetOnConfirm: flag.nullish(),
    escalations: oneOf('remember', 'host').nullish(),
    askTimeout: z.number(seconds).positive(seconds).max(LONGEST_TIMEOUT, seconds).nullish(),
    locale: oneOf('en', 'zh').nullish(),
  },
  'a mapping of config keys',
)
  .superRefine(({ freeLimit, hardLimit }, context) => {
    const limit = hardLimit ?? DEFAULT_HARD_LIMIT
    if (typeof freeLimit !== 'number' || freeLimit < limit) return
    const message = `hardLimit (${limit}) must be greater than freeLimit (${freeLimit}); raise one or lower the other`
    context.addIssue({ code: 'custom', message, path: ['hardLimit'] })
  })
  .nullish()

export type Config = z.infer<typeof Config>

export function settingsOf(given: Config): Settings {
  const config = given ?? {}
  const hardLimit = config.hardLimit ?? DEFAULT_HARD_LIMIT
  return {
    deny: compileRules(config.deny ?? []),
    ask: compileRules(config.ask ?? []),
    allow: compileRules(config.allow ?? []),
    askFor: config.askFor ?? undefined,
    freeLimit: config.freeLimit ?? Math.min(DEFAULT_FREE_LIMIT, hardLimit - 1),
    hardLimit,
    hardLimitIsSet: typeof config.hardLimit === 'number',
    include: config.include?.length ? compileRules(config.include) : undefined,
    exclude: config.exclude?.length ? compileRules(config.exclude) : undefined,
    confirmWord: config.confirmWord ?? 'confirm',
    resetOnUserMessage: config.resetOnUserMessage ?? true,
    resetOnConfirm: config.resetOnConfirm ?? false,
    reminderText: config.reminderText ?? undefined,
    warningText: config.warningText ?? undefined,
    askReason: config.askReason ?? undefined,
    escalations: config.escalations ?? 'remember',
    askTimeout: config.askTimeout ?? undefined,
    locale: config.locale ?? 'en',
  }
}

/** Throws an error that names each wrong key. */
export function parseConfig(input: unknown): Config {
  const { data, error } = Config.safeParse(input)
  if (!error) return data
  const problems = error.issues.map(({ message, path }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  )
  throw new Error(`invalid config: ${problems.join('; ')}`)
}
