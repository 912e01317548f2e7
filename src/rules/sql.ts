import { statementsOf } from '../analysis/programs/hazards/statements.ts'

/** `DROP TABLE`, `delete from`, `Insert Into`, `update t set`. */
const STATEMENT =
  /\b((drop|truncate|alter|create)\s+(table|database|schema|index|view|column|user|role)|delete\s+from|insert\s+into|update\s+\S+\s+set)\b/i

export const holdsStatement = (text: string): boolean => STATEMENT.test(text)

/** Whether a command pattern is about SQL, in which case and spacing mean nothing: `*DROP*`, `psql *drop *`. */
export const isAboutSql = (pattern: string): boolean =>
  holdsStatement(pattern) || /\b(DROP|TRUNCATE|ALTER)\b|^(\w*sql\w*|duckdb|mariadb) /.test(pattern)

/** The verb of an argument that is a query: `select` for `{ sql: 'SELECT 1' }`, but none for `{ query: 'cats' }`. */
export function verbOf(name: string, value: unknown): string | undefined {
  if (typeof value !== 'string' || !/sql|query|statement/i.test(name)) return undefined
  const verb = /^\s*(select|with|show|explain|describe|pragma|insert|update|delete|create|alter|drop|truncate)\s/i
  return verb.exec(value)?.[1]!.toLowerCase()
}

/** The verb of each statement, and of those within one, as `delete` in `with a as (delete from b …) select …`. */
export function verbsOf(sql: string): string[] {
  const verbs = statementsOf(sql.toLowerCase()).flatMap(statement => [
    statement,
    ...(statement.match(new RegExp(STATEMENT, 'g')) ?? []),
  ])
  return [...new Set(verbs.map(start => start.split(' ', 1)[0]!))]
}

export const plainSql = (text: string): string => text.trim().replace(/\s+/g, ' ').toLowerCase()
