import type { en } from '../en/grants.ts'

export const zh: typeof en = {}
