import type { SessionHeader } from '@deepseek-ai/dsh-session'
import { dayOf, renderRows } from '../../audit/render.ts'
import type { Row } from '../../audit/row.ts'
import { Totals } from '../../audit/totals.ts'
import type { Text } from '../../messages/en/audit.ts'
import { jsonLines, printable } from '../../printable.ts'
import { print, printLines, screen } from './terminal.ts'

/** Where a dump's rows go, session by session. */
export interface Output {
  add(rows: Row[], header: SessionHeader): Promise<void>
  /** `header` is that of the one session, if only one was asked for. */
  end(header?: SessionHeader): Promise<void>
}

/** Columns are lined up over this many rows at a time, so that a table of any length needs little memory. */
const ROWS_PER_TABLE = 2000

export const jsonOutput: Output = { add: rows => print(jsonLines(rows)), end: async () => {} }

export class TableOutput implements Output {
  readonly #text: Text
  readonly #totals = new Totals()
  #rows: Row[] = []
  #header?: SessionHeader

  constructor(text: Text) {
    this.#text = text
  }

  async add(rows: Row[], header: SessionHeader): Promise<void> {
    if (rows.length === 0) return
    if (header !== this.#header || this.#rows.length >= ROWS_PER_TABLE) await this.#flush()
    this.#header = header
    this.#rows = this.#rows.concat(rows)
    this.#totals.add(rows)
  }

  async end(header?: SessionHeader): Promise<void> {
    await this.#flush()
    const above = this.#header ? [this.#text.legend] : header ? titleOf(header, header.createdAt) : []
    await printLines([...above, ...this.#text.cli.totals(this.#totals)])
  }

  async #flush(): Promise<void> {
    const rows = this.#rows.splice(0)
    if (!rows[0] || !this.#header) return
    await printLines([...titleOf(this.#header, rows[0].time), ...renderRows(rows, this.#text, screen()), ''])
  }
}

function titleOf({ id, cwd = '' }: SessionHeader, time: number): string[] {
  return [printable(id), printable(`${dayOf(time)}  ${cwd}`), '']
}
