import { anyName, anyPiece } from '../../names.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

const READING_STATEMENT = anyName(String.raw`
  select with show explain describe desc values pragma\s\w*(info|list|check) \\[dlx].*
  \.(tables|schema|indexes|databases|headers?|mode|dump)`)
const WRITING_WORD = anyName(String.raw`
  insert update delete merge into create drop alter truncate nextval setval writefile load_extension lo_\w+
  pg_(terminate|cancel|reload|drop|create|stat_reset)\w*`)
const PURE_FUNCTION = anyPiece(`
  count version now current max min sum avg pg_size distinct cast coalesce length round substr lower upper typeof
  date strftime group_concat jsonb?_(extract|array_length|type|valid)`)
/** A function that isn't listed may write, and so may psql's `\!`, `\o` and their like. */
const OTHER_CODE = new RegExp(String.raw`\\[!ogiw]|\bselect\s+(?!${PURE_FUNCTION.source})\w+\(`, 'i')
const LEADING_COMMENTS = /^\s*(--.*(\n\s*|$))+/

function isQuery(sql: string): boolean {
  if (OTHER_CODE.test(sql) || sql.split(/\W+/).some(word => WRITING_WORD.test(word))) return false
  const openings = sql
    .split(/;|\n(?=\.)/)
    .flatMap(statement => /pragma \w+|[^\s(*]+/i.exec(statement.replace(LEADING_COMMENTS, '')) ?? [])
  return openings.every(opening => READING_STATEMENT.test(opening))
}

/** SQL comes in an option, or after the database's name. */
export function inspectSql(args: Arguments): Finding | undefined {
  const given = /sqlite3|duckdb/.test(args.words[0]!.value) ? args.operands.slice(1) : args.valuesOf('-c')
  if (given.length === 0 || args.has('-f', '-o', '-cmd', '-init')) return undefined
  return { changes: given.some(({ value, kind }) => kind === 'dynamic' || !isQuery(value)) }
}
