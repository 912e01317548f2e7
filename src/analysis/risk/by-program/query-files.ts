import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { text } from 'node:stream/consumers'
import type { Analysis } from '../../facts.ts'
import type { CommandPart } from '../../parts.ts'
import { resolve } from '../../paths.ts'
import { readCode } from '../../programs/hazards/code.ts'
import type { Danger } from '../../programs/hazards/hazard.ts'
import { destructiveStatement } from '../../programs/hazards/statements.ts'
import { queriesLastingData } from '../../programs/hazards/unmarked.ts'

/** The path in `a.sql`, `--file=a.sql`, `@a.sql`, `.read a.sql` or `source a.sql;`. */
const QUERY_FILE = /^(?:--?[\w-]+=|@|(?:\.read|source|\\ir?) )?(.{1,300}\.(?:[cp]?sql|cypher|js)(?:\.gz)?);?$/i
/** The files in `cat a.sql b.sql | psql` or `gunzip -c a.sql.gz | mysql`. */
const PIPED_FILES = /^(?:z?cat|gunzip|gzip|Get-Content|gc|type) ([^|]+)\|/i
/** A dump that drops each table before it fills it, piped straight into a client. */
const PIPED_DUMP = /^(?:mysqldump|mariadb-dump)\b(?![^|]*--skip-add-drop)|^pg_dump(?:all)?(?=[^|]* (?:-c|--clean)\b)/
/** `scripts/drop_all.sql`, or a dump that is being restored. */
const LOSING_NAME = /(drop|reset|truncate|wipe|delete|purge|teardown|backup|dump)[^/]*$/i
const MAX_FILES = 20
const MAX_BYTES = 256 * 1024

/** A statement that loses data, in a file that a database's client is given. One that can't be read goes by its name. */
export async function inQueryFiles(part: CommandPart, analysis: Analysis): Promise<Danger | undefined> {
  if (!part.changes || !queriesLastingData(part.invocation)) return undefined
  const dump = PIPED_DUMP.exec(part.step.pipeline ?? '')?.[0]
  if (dump) return { hazard: 'data', words: [dump], target: `${dump}: DROP TABLE` }
  for (const name of filesGiven(part).slice(0, MAX_FILES)) {
    const source = await contentOf(resolve(part.directory.path, name, analysis.place), analysis)
    const found = source && (name.endsWith('.js') ? readCode(source).danger?.target : destructiveStatement(source))
    if (found) return { hazard: 'data', words: [name], target: `${name}: ${found}` }
    if (source === undefined && LOSING_NAME.test(name)) return { hazard: 'data', words: [name], target: name }
  }
  return undefined
}

function filesGiven({ invocation, step, files }: CommandPart): string[] {
  const words = invocation.words.filter(word => !files.some(file => file.access === 'write' && file.word === word))
  const piped = PIPED_FILES.exec(step.pipeline ?? '')?.[1]?.match(/[^\s"']+/g) ?? []
  // A glob, or a loop's variable, stands for the files that it names.
  const given = files.filter(file => file.access !== 'write' && file.word.kind !== 'literal')
  const named = given.flatMap(file => file.locations.map(({ path }) => path))
  const texts = [...words.map(word => word.value), step.input?.word.value ?? '', ...piped, ...named]
  return texts.flatMap(each => QUERY_FILE.exec(each)?.[1] ?? [])
}

/** What the call itself writes there, as with a heredoc, or else the file's start. */
async function contentOf(path: string, { parts }: Analysis): Promise<string | undefined> {
  for (const writer of parts) {
    if (writer.kind !== 'command' || typeof writer.into !== 'number') continue
    const file = parts[writer.into]
    if (file?.kind === 'file' && file.locations.some(location => location.path === path))
      return (
        writer.input?.value ??
        (writer.invocation.identity.family === 'echo' ? writer.invocation.operands[0]?.value : undefined)
      )
  }
  // Reading a named pipe would wait for ever.
  const stats = await stat(path).catch(() => undefined)
  if (!stats?.isFile() || path.endsWith('.gz')) return undefined
  return text(createReadStream(path, { end: MAX_BYTES })).catch(() => undefined)
}
