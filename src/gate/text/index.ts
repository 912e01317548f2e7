import type { Settings } from '../../ledger/settings.ts'
import { en, type Text } from './en.ts'
import { zh } from './zh.ts'

export type { Cause, Text } from './en.ts'

export const TEXT: Record<Settings['locale'], Text> = { en, zh }

/** Chinese punctuation takes no space after it. */
export function joinSentences(sentences: (string | undefined)[]): string {
  return sentences.reduce<string>((all, next) => (next ? all + (/^$|[。？]$/.test(all) ? '' : ' ') + next : all), '')
}
