import type { en } from '../en/rules.ts'

export const zh: typeof en = {}
