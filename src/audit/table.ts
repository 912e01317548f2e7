import truncate from 'cli-truncate'
import stringWidth from 'string-width'
import { printable } from '../printable.ts'

export interface Layout {
  /** The columns of the terminal. With none, no text is cut. */
  width?: number
  paint?(cell: string, column: number, row: number): string
}

const GAP = '  '
/** With no width to fit, a longer cell pushes the rest of its own line along, and not its whole column. */
const WIDEST_PADDING = 60

/** Lines up the cells in columns. To fit a width, the widest columns give way first. */
export function table(rows: readonly string[][], { width, paint = cell => cell }: Layout = {}): string[] {
  const cells = rows.map(row => row.map(printable))
  const sizes = cells.map(row => row.map(cell => stringWidth(cell)))
  const widest = (column: number): number => sizes.reduce((most, row) => Math.max(most, row[column] ?? 0), 0)
  const natural = (sizes[0] ?? []).map((_, column) => widest(column))
  const widths = width === undefined ? natural.map(size => Math.min(size, WIDEST_PADDING)) : fit(natural, width)

  return cells.map((row, at) => {
    const padded = row.map((cell, column) => {
      const [room, size] = [widths[column]!, sizes[at]![column]!]
      const shown = size > room && width !== undefined ? truncate(cell, room) : cell
      return paint(shown, column, at) + ' '.repeat(Math.max(0, room - (shown === cell ? size : stringWidth(shown))))
    })
    return padded.join(GAP).trimEnd()
  })
}

function fit(natural: number[], width: number): number[] {
  const room = width - GAP.length * (natural.length - 1)
  const cappedAt = (cap: number): number[] => natural.map(size => Math.min(size, cap))
  let cap = room
  while (cap > 1 && cappedAt(cap).reduce((sum, size) => sum + size, 0) > room) cap--
  return cappedAt(Math.max(cap, 1))
}
