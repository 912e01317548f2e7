import { anyName, anyPiece, nameSet } from '../../names.ts'
import { isSecretName } from '../../secrets.ts'
import type { Arguments } from '../arguments.ts'
import { MILD_VERBS, wordsOf } from '../words.ts'
import type { Hazard } from './hazard.ts'

const DESTROYS = anyName(`
  (delete|truncate|purge)([a-z]{3,})? del destroy drop(db|all|index)? wipe erase terminate expunge undefine rb flush(all|db) revoke teardown
  nuke obliterate decommission deprovision undeploy (de|un)register unpublish yank untag unsubscribe forget`)
/** These destroy too, unless their object is one of the next list's. */
const CLEARS = nameSet('remove rm prune reset flush clear empty uninstall unset')
const REPLACEABLE = anyName(`
  caches? te?mp build deps dependenc(y|ies) packages? plugins? extensions? hooks? imports? unused comments? labels?
  reactions? assignees? reviewers? watchers? breakpoints? cookies console filters? selection highlights? input field`)

const isDestroying = (word: string, context: string[]): boolean =>
  DESTROYS.test(word) || (CLEARS.has(word) && !context.some(other => REPLACEABLE.test(other)))

/** Whether a name such as `delete-bucket`, `apps:destroy` or `removeUser` destroys, among the names around it. */
export function destroys(name: string, around: string[] = []): boolean {
  const words = wordsOf(name)
  const context = [...words, ...around.flatMap(wordsOf)]
  return !MILD_VERBS.has(words[0] ?? '') && words.some(word => isDestroying(word, context))
}

/** As in `server rebuild`, `restore-db-instance`, `put-bucket-policy`, `set-iam-policy` and `database:set`. */
const OVERWRITES = anyPiece(String.raw`
  ^(\w+-)?(overwrite|replace|restore|rollback|rebuild|reimage|reinstall)\b ^(put|set|update)(-.*)?(policy|acl|configuration)$ ^database-set$`)

/** Whether a service's subcommand replaces what is there. */
export function overwrites(name: string): boolean {
  const words = wordsOf(name)
  return !MILD_VERBS.has(words[0] ?? '') && OVERWRITES.test(words.join('-'))
}

const DATA = anyName('db databases? schema migrate migrations? ecto prisma flyway liquibase sql tables? data queues?')
const LOSES_DATA = anyName(
  'reset drop wipe flush truncate purge nuke destroy delete rollback replant recreate restore fresh clear downgrade undo',
)
/** These lose data only in a migration: `db:down` stops a server, and `clean_data.py` tidies a table. */
const MIGRATION = anyName('migrate migrations? flyway')
const MIGRATES_BACK = anyName('refresh down revert redo clean')
/** A task with one of these acts on nothing that lasts. */
const REHEARSAL = anyName(
  'tests? testing spec e2e local dry preview check verify lint build generate status vendor cache',
)
const OPTION_OBJECT = anyName(`
  all data db databases? tables? volumes? destination existing remote everything force
  topics? config offsets? users? buckets? index(es)? records?`)

/** `--delete` and `--drop-tables` destroy, whereas `--drop-console` and `--clear` are about a program's output. */
export function isDestroyingOption(option: string): boolean {
  const [verb = '', object, ...rest] = wordsOf(option)
  if (!option.startsWith('--') || (rest.length > 0 && object !== 'all')) return false
  return object === undefined
    ? DESTROYS.test(verb) || verb === 'remove'
    : (isDestroying(verb, rest) || (verb === 'overwrite' && object !== 'existing')) && OPTION_OBJECT.test(object)
}

/** Whether a script's or a task's name, such as `db:reset` or `drop_tables.py`, says that it loses a database's data. */
export function losesData(name: string): boolean {
  const words = wordsOf(name)
  const has = (pattern: RegExp): boolean => words.some(word => pattern.test(word))
  return ((has(DATA) && has(LOSES_DATA)) || (has(MIGRATION) && has(MIGRATES_BACK))) && !has(REHEARSAL)
}

/** What a project's task does, by its name. A `clean` or a `remove` there is most likely about build output. */
export function hazardOfTask(name: string): Hazard | undefined {
  const words = wordsOf(name)
  if (losesData(name)) return 'data'
  if (words.some(word => REHEARSAL.test(word))) return undefined
  if (words.some(word => /^(destroy|teardown|undeploy|unpublish|yank)$/.test(word))) return 'delete'
  if (words.includes('publish') || name === 'release:perform') return 'publish'
  return words.includes('deploy') && !words.some(word => DATA.test(word)) ? 'deploy' : undefined
}

/** As in `get-secret-value`, `print-access-token`, `secrets versions access`, `get secret` and `auth token`. */
const REVEALS = anyPiece(String.raw`
  \b(get|print|export|show|view|reveal|read)(-(?!random)\w+){0,2}[\s-](secret|password|token)(-value)?(\s|$)
  \b(secrets?|tokens?|passwords?|credentials?)[\s-](versions\s)?(get|show|read|reveal|access|view|export|print)(\s|$)
  \bauth[\s-]token$ \btokens?\screate(\s|$)`)
/** As in `keys rotate`, `secrets set` and `put-secret-value`. */
const REPLACES_SECRET =
  /\b(keys?|tokens?|passwords?|credentials?|clients)[ -](roll|rotate|regenerate)\b|\bsecrets?[ -](versions add|set|put|update|rotate|import|bulk)\b|\b(put|update|rotate|set)-secret\b/

/** What a run of subcommands does to a secret store. */
export function hazardToSecrets(names: string[]): Hazard | undefined {
  const text = names.map(name => wordsOf(name).join('-')).join(' ')
  return REVEALS.test(text) ? 'reveal' : REPLACES_SECRET.test(text) ? 'replaceSecret' : undefined
}

/** The secret that a command asks for by name, as in `wp config get DB_PASSWORD`. */
export function secretSetting({ words }: Arguments): string | undefined {
  const values = words.map(({ value }) => value)
  const at = values.findIndex(value => /(^|:)get$/.test(value))
  return at < 0 ? undefined : values.slice(at + 1).find(name => /^[A-Z][A-Z\d_]+$/.test(name) && isSecretName(name))
}
