import type { en } from '../en/config.ts'

export const zh: typeof en = {}
