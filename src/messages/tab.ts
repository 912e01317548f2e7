import { en } from './en/tab.ts'
import { zh } from './zh/tab.ts'

/** Apart from `MESSAGES`, so that the browser loads no other words. */
export const TAB_WORDS = { en, zh }
