import type { Table } from '../program.ts'

export const TOOLCHAINS: Table = {}
