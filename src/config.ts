import * as z from 'zod'
import type { Settings } from './ledger/settings.ts'
import { compileRules } from './rules/index.ts'
import { rules } from './rules/schema.ts'
import { count, expecting, flag, mapping, oneOf, text } from './schema.ts'

const DEFAULT_FREE_LIMIT = 10
const DEFAULT_HARD_LIMIT = 15
/** A timer holds 2^31 - 1 milliseconds at most. */
const LONGEST_TIMEOUT = 2_000_000

const stance = oneOf('ask', 'deny', 'allow').nullish()
const seconds = expecting(`seconds, above 0 and up to ${LONGEST_TIMEOUT}`)

/** A key with nothing after it is null in YAML, and counts as unset. */
export const Config = mapping(
  {
    deny: rules,
    ask: rules,
    allow: rules,
    askFor: oneOf('nothing', 'mcp', 'changes').nullish(),
    risks: mapping(
      { work: stance, remote: stance, secrets: stance, system: stance },
      'a mapping such as { work: ask }',
    ).nullish(),
    count: oneOf('distinct', 'calls').nullish(),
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
  const { risks } = config
  const usual = config.askFor === 'nothing' ? 'allow' : 'ask'
  return {
    deny: compileRules(config.deny ?? []),
    ask: compileRules(config.ask ?? []),
    allow: compileRules(config.allow ?? []),
    askFor: config.askFor ?? undefined,
    risks: {
      work: risks?.work ?? usual,
      remote: risks?.remote ?? usual,
      secrets: risks?.secrets ?? usual,
      system: risks?.system ?? usual,
    },
    count: config.count ?? 'distinct',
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
