import { closest, distance } from 'fastest-levenshtein'
import * as z from 'zod'
import { MESSAGES, type Locale } from './messages/index.ts'
import { Mistake } from './mistake.ts'

export type Path = readonly PropertyKey[]

/** What a user wrote, and where. */
export interface Written {
  value: unknown
  file?: string
  lineOf?(path: Path): number | undefined
}

/** The parts that schemas are made of. They read `"20"` and `Changes` as meant, and fail in the user's language. */
export interface Shapes {
  expecting(what: string): { error(issue: { input?: unknown }): string }
  mapping<Shape extends z.ZodRawShape>(shape: Shape, what: string): z.ZodObject<Shape, z.core.$strict>
  oneOf<const Value extends string>(...values: Value[]): z.ZodType<Value>
  count(least: number): z.ZodType<number>
  seconds(most: number): z.ZodType<number>
  text: z.ZodString
  flag: z.ZodType<boolean>
}

const FLAGS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }))

export function shapesIn(locale: Locale): Shapes {
  const words = MESSAGES[locale].config
  const expecting: Shapes['expecting'] = what => ({ error: ({ input }) => words.expected(what, JSON.stringify(input)) })

  const unknownKey = (key: string, known: string[]): string => {
    if (key.includes('(')) return words.ruleAsMapping(key)
    const guess = closest(key, known)
    return distance(key, guess) <= guess.length / 2 ? words.misspeltKey(key, guess) : words.unknownKey(key, known)
  }

  return {
    expecting,
    mapping: (shape, what) =>
      z.strictObject(shape, {
        error: issue =>
          issue.code === 'unrecognized_keys'
            ? issue.keys.map(key => unknownKey(key, Object.keys(shape))).join(' ')
            : expecting(what).error(issue),
      }),
    oneOf: (...values) =>
      orSpelt(z.enum(values, expecting(words.oneOf(values))), word => values.find(value => value === word)),
    count(least) {
      const message = expecting(words.count(least))
      return orSpelt(z.int(message).min(least, message), numberIn)
    },
    seconds(most) {
      const message = expecting(words.seconds(most))
      return orSpelt(z.number(message).positive(message).max(most, message), numberIn)
    },
    text: z.string(expecting(words.text)).trim().min(1, expecting(words.text)),
    flag: orSpelt(z.boolean(expecting(words.flag)), word => FLAGS.get(word)),
  }
}

/** Also takes a string that `read` knows, in any case or width. */
function orSpelt<Value>(schema: z.ZodType<Value>, read: (word: string) => unknown): z.ZodType<Value> {
  return z.preprocess(
    input => (typeof input === 'string' ? (read(input.normalize('NFKC').trim().toLowerCase()) ?? input) : input),
    schema,
  )
}

function numberIn(word: string): number | undefined {
  return /^\d+(\.\d+)?$/.test(word) ? Number(word) : undefined
}

/** Throws a `Mistake` that names each wrong key, with its file and line. */
export function checked<Value>(schemaIn: (locale: Locale) => z.ZodType<Value>, written: Written): Value {
  const { value, file, lineOf } = written
  const result = schemaIn('en').safeParse(value)
  if (result.success) return result.data
  throw new Mistake(({ config: words }, locale) => {
    const problems = (schemaIn(locale).safeParse(value).error?.issues ?? []).map(issue => {
      const culprit = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path
      return words.atLine(lineOf?.(culprit), words.under(issue.path.join('.'), issue.message))
    })
    return words.all(problems)
  }, file)
}
