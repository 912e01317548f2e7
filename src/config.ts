import type * as z from 'zod'
import type { Settings } from './ledger/settings.ts'
import { MESSAGES, type Locale } from './messages/index.ts'
import { messageOf } from './mistake.ts'
import { allowRulesIn, rulesIn } from './rules/schema.ts'
import { compileRules } from './rules/sets.ts'
import { checked, shapesIn, type Written } from './schema.ts'

const DEFAULT_FREE_LIMIT = 10
const DEFAULT_HARD_LIMIT = 15
/** A timer holds 2^31 - 1 milliseconds at most. */
const LONGEST_TIMEOUT = 2_000_000

/** A key with nothing after it is null in YAML, and counts as unset. The return type is zod's to work out. */
function schemaIn(locale: Locale) {
  const words = MESSAGES[locale].config
  const { count, flag, mapping, oneOf, seconds, text } = shapesIn(locale)
  const [rules, allowRules] = [rulesIn(locale), allowRulesIn(locale)]
  const stance = oneOf('ask', 'deny', 'allow').nullish()
  const keys = {
    deny: rules,
    ask: rules,
    allow: allowRules,
    askFor: oneOf('nothing', 'mcp', 'changes').nullish(),
    risks: mapping({ work: stance, remote: stance, secrets: stance, system: stance }, words.risks).nullish(),
    count: oneOf('distinct', 'calls').nullish(),
    freeLimit: count(0).nullish(),
    hardLimit: count(1).nullish(),
    confirmWord: text.nullish(),
    reminderText: text.nullish(),
    warningText: text.nullish(),
    askReason: text.nullish(),
    include: rules,
    exclude: allowRules,
    resetOnUserMessage: flag.nullish(),
    resetOnConfirm: flag.nullish(),
    escalations: oneOf('remember', 'host').nullish(),
    askTimeout: seconds(LONGEST_TIMEOUT).nullish(),
    locale: oneOf('en', 'zh').nullish(),
  }
  return mapping(keys, words.keys).superRefine(({ freeLimit, hardLimit }, context) => {
    const limit = hardLimit ?? DEFAULT_HARD_LIMIT
    if (typeof freeLimit !== 'number' || freeLimit < limit) return
    context.addIssue({
      code: 'custom',
      message: words.limits(limit, freeLimit),
      path: [hardLimit ? 'hardLimit' : 'freeLimit'],
    })
  })
}

const ENGLISH_SCHEMA = schemaIn('en')

export type Config = z.infer<typeof ENGLISH_SCHEMA>

export const CONFIG_KEYS: string[] = Object.keys(ENGLISH_SCHEMA.shape)

/** Throws a `Mistake` that names each wrong key. */
export function checkConfig(written: Written): Config {
  return checked(locale => (locale === 'en' ? ENGLISH_SCHEMA : schemaIn(locale)), {
    ...written,
    value: written.value ?? {},
  })
}

/** For a config that is in no file. The error is in the language that the config asks for. */
export function parseConfig(value: unknown): Config {
  try {
    return checkConfig({ value })
  } catch (error) {
    const locale = localeNamedIn(JSON.stringify(value)) ?? 'en'
    const words = MESSAGES[locale].config
    throw new Error(words.under(words.invalid, messageOf(error, locale)), { cause: error })
  }
}

/** Finds `locale: zh` or `"locale": "zh"` outside a comment, in text that may not parse. */
export function localeNamedIn(text: string): Locale | undefined {
  return /^[^#\n]*\blocale\W{1,4}(en|zh)\b/im.exec(text)?.[1]?.toLowerCase() as Locale | undefined
}

/** `file` is where the config was written, which each rule keeps. */
export function settingsOf(config: Config, file?: string): Settings {
  const hardLimit = config.hardLimit ?? DEFAULT_HARD_LIMIT
  const { risks } = config
  const usual = config.askFor === 'nothing' ? 'allow' : 'ask'
  return {
    deny: compileRules(config.deny ?? [], file),
    ask: compileRules(config.ask ?? [], file),
    allow: compileRules(config.allow ?? [], file, 'allow'),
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
    include: config.include?.length ? compileRules(config.include, file) : undefined,
    exclude: config.exclude?.length ? compileRules(config.exclude, file, 'allow') : undefined,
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
