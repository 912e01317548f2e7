import type { Table } from '../program.ts'

export const LAUNCHERS: Table = {}
