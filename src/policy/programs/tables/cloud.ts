import type { Table } from '../program.ts'

export const CLOUD: Table = {}
