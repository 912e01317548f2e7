import type { Settings } from '../../ledger/settings.ts'
import { en, type Text } from './en.ts'
import { zh } from './zh.ts'

export type { Text } from './en.ts'

export const TEXT: Record<Settings['locale'], Text> = { en, zh }
