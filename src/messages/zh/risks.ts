import type { en } from '../en/risks.ts'

export const zh: typeof en = {}
