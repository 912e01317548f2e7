import type { en } from '../en/card.ts'

export const zh: typeof en = {}
