import type { Table } from '../program.ts'

export const TEXT: Table = { grep: { read: true } }
