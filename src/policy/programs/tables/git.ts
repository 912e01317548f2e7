import type { Table } from '../program.ts'

export const GIT: Table = { git: { sub: { 'status log diff': { read: true } } } }
