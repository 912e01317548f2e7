import { en } from './en/index.ts'
import { zh } from './zh/index.ts'

export type Messages = typeof en
export type Locale = 'en' | 'zh'

export const MESSAGES: Record<Locale, Messages> = { en, zh }

/** Chinese punctuation takes no space after it. */
export function joinSentences(sentences: (string | undefined)[]): string {
  return sentences.reduce<string>((all, next) => (next ? all + (/^$|[。？]$/.test(all) ? '' : ' ') + next : all), '')
}
