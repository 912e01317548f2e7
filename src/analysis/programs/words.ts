import { nameSet } from '../names.ts'

/** It could be a subcommand, as `db:migrate` and `list_queues` could, and a path or a sentence could not. */
export const SUBCOMMAND_LIKE = /^[a-z][\w:-]{0,60}$/

/** Verbs that destroy nothing, so that the word after one is its object. */
export const MILD_VERBS = nameSet(`
  list ls get show view describe info inspect status search find grep query help explain log diff check test lint
  create new make add generate init install build echo print say start open watch validate plan preview read`)

/** The words of a name in lower case: `db:dropAll` and `DB_DROP_ALL` are both `db`, `drop` and `all`. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? []

/** A program, or a whole command, and a list of arguments as one line for a shell. */
export const commandLine = ([first, ...rest]: string[]): string =>
  [first, ...rest.map(word => (/^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))].join(' ')
