import { closest, distance } from 'fastest-levenshtein'
import * as z from 'zod'

export function expecting(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `expected ${what}, got ${JSON.stringify(input) ?? 'nothing'}` }
}

export function mapping<Shape extends z.ZodRawShape>(shape: Shape, what: string): z.ZodObject<Shape, z.core.$strict> {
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

export function oneOf<const Value extends string>(...values: Value[]): z.ZodEnum<{ [Key in Value]: Key }> {
  return z.enum(values, expecting(`one of ${values.join(', ')}`))
}

export const text = z.string(expecting('some text')).trim().min(1, expecting('some text'))
export const flag = z.boolean(expecting('true or false'))
export const count = (least: number): z.ZodInt => {
  const message = expecting(`a whole number from ${least} up`)
  return z.int(message).min(least, message)
}
