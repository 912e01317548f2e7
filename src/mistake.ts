import { MESSAGES, type Locale, type Messages } from './messages/index.ts'

type Say = (messages: Messages, locale: Locale) => string

/** Something wrong in what a user wrote. It is worded late, since the language may be set in the same file. */
export class Mistake extends Error {
  readonly file: string | undefined
  readonly #say: Say

  constructor(say: Say, file?: string) {
    super()
    this.file = file
    this.#say = say
    this.message = this.in('en')
  }

  in(locale: Locale): string {
    return MESSAGES[locale].config.under(this.file, this.withoutFile(locale))
  }

  withoutFile(locale: Locale): string {
    return this.#say(MESSAGES[locale], locale)
  }
}

/** Any error's message, in the user's language if it has one. */
export function messageOf(error: unknown, locale: Locale): string {
  return error instanceof Mistake ? error.in(locale) : (error as Error).message
}
