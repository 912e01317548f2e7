import type { Table } from '../program.ts'

export const FILES: Table = { 'ls cat head tail wc pwd': { read: true }, rm: { exact: true, files: 'remove' }, 'touch mkdir': { files: 'write' } }
