import { anyPiece } from '../../names.ts'

const NAME = String.raw`[\w."\x60[\]$\{\}-]+`
const OBJECTS =
  `table|database|schema|keyspace|view|materialized\\s+view|index|sequence|function|procedure|trigger|type|
  extension|owned|user|role|policy|collection|measurement|series|stream|topic|warehouse|tablespace`.replace(/\s/g, '')

/** Each matches from a statement's start to the name of what it destroys, as in `DROP TABLE IF EXISTS users`. */
const DESTRUCTIVE = anyPiece(String.raw`
  ^drop\s+(${OBJECTS})\s+(if\s+exists\s+)?${NAME}
  ^truncate\s+(table\s+${NAME}|(only\s+)?${NAME}(?=\s*($|,|cascade|restart)))
  (?<=^|^with\s[^;]{0,2000}[()]\s?|^explain\s\(?analyze\)?\s)(delete\s+(\w+\s+)?from\s+${NAME}(?=(\s\w+){0,2}(\s(where|using|returning|limit|order|join)\b|\))|(\s\w+)?$)|update\s+${NAME}(?=(\s+\w+){0,2}\s+set\s))
  ^alter\s+table\s+(if\s+exists\s+)?(only\s)?${NAME}\s+([^;]{0,2000},\s?)?(drop(?!\s+(constraint|index|key|foreign))|delete|truncate)\s+(column\s+)?${NAME}
  ^(create\s+or\s+replace\s+table|insert\s+overwrite(\s+table)?|replace\s+into)\s+${NAME}
  (?<=^match\s?\([^;]{0,2000})(detach\s+)?delete\s+\w+
  ^flush_?(all|db)\b`)
/** A string, a comment or a dollar-quoted body, none of which holds a statement that runs now. */
const INERT = /'[^']*'?|--[^\n]*|\/\*[^]*?(\*\/|$)|\$\$[^]*?(\$\$|$)/g
/** The body of `DO $$ … $$` runs at once, often as a loop that builds its statements in strings. */
const IN_BLOCK = /\bdo\s+\$\w*\$[^$]{0,2000}?\b(drop\s+(table|schema)|truncate|delete\s+from)\b/i
/** Between statements: `;`, or a line that is SQL Server's `GO`, psql's `\c app` or SQLite's `.mode csv`. */
const SEPARATOR = /;|^(?:go|\\.*|\.[a-z].*)$|\n(?=flush)/im

/** Without their comments, or what their strings hold. */
export const statementsOf = (sql: string): string[] =>
  sql
    .replace(INERT, text => (text.startsWith("'") ? "''" : ' '))
    .split(SEPARATOR)
    .map(statement => statement.trim().replace(/\s+/g, ' '))
    .filter(Boolean)

/** The start of the first statement that deletes or overwrites data, unless all is rolled back. */
export function destructiveStatement(sql: string): string | undefined {
  if (!/drop|truncate|delete|update|replace|overwrite|flush/i.test(sql)) return undefined
  const statements = statementsOf(sql)
  const isRehearsed = /^(begin|start transaction)/i.test(statements[0] ?? '') && /^rollback$/i.test(statements.at(-1)!)
  if (isRehearsed && !/\bcommit\b/i.test(sql)) return undefined
  return (
    statements.map(statement => DESTRUCTIVE.exec(statement.slice(0, 4000))?.[0]).find(Boolean) ??
    IN_BLOCK.exec(sql)?.[1]
  )
}
