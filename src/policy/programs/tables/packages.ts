import type { Table } from '../program.ts'

export const PACKAGES: Table = { npm: { sub: { run: { names: 1 } } } }
