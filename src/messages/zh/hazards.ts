import type { en } from '../en/hazards.ts'

export const zh: typeof en = {}
