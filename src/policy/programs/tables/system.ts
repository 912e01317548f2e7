import type { Table } from '../program.ts'

export const SYSTEM: Table = { 'echo printf cd true': { read: true, files: 'none' } }
