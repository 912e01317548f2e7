import type { Table } from '../program.ts'

export const CMDLETS: Table = {}
export const CMDLET_PARAMETERS = { style: 'cmdlet' } as const
