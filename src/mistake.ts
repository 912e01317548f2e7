import { MESSAGES, type Locale, type Messages } from './messages/index.ts'

type Say = (messages: Messages, locale: Locale) => string

/** Something wrong in what a user wrote. It is worded late, since the language may be set in the same file. */
export class Mistake extends Error {
  readonly #say: Say

  constructor(say: Say) {
    super(say(MESSAGES.en, 'en'))
    this.#say = say
  }

  in(locale: Locale): string {
    return this.#say(MESSAGES[locale], locale)
  }
}

/** Any error's message, in the user's language if it has one. */
export function messageOf(error: unknown, locale: Locale): string {
  return error instanceof Mistake ? error.in(locale) : (error as Error).message
}
