import type { Names } from '../names.ts'
import type { Word } from '../shell/steps.ts'
import type { Arguments } from './arguments.ts'
import type { Hazard } from './hazards/hazard.ts'

/** What a table says of a program. A subcommand is described likewise, and inherits its parent's `values`, `explicit` and `style`. */
export interface Program {
  /** It changes nothing, unless an option or operand below says otherwise. */
  read?: boolean
  /** It still reads with at most this many operands. */
  maxOperands?: number
  /** Options that make it change something. */
  writes?: Names
  /** Options that make it only read. */
  reads?: Names
  /** Options that only print its version when they come alone, but may mean "verbose" otherwise. */
  version?: Names
  /** Options that take a value which is not a file. */
  values?: Names
  /** Options that take a number, or nothing, such as `make -j`. */
  counts?: Names
  /** Options without a value, listed for their spellings. */
  switches?: Names
  /** Options whose value is a file that it reads. */
  inputs?: Names
  /** Options whose value is a file that it writes. */
  outputs?: Names
  /** Options whose value is the folder that it works in. */
  chdir?: Names
  /** Options whose value is code in the program's own language. */
  code?: Names
  /** Destructive options, which a wildcard covers only if its rule names them. */
  explicit?: Names
  explicitOperand?: RegExp
  /** An operand's first character, and the option that it stands for. */
  marks?: Record<string, string>
  /** It is destructive or open-ended, so it is remembered exactly. */
  exact?: boolean
  /**
   * What it does to the files that its operands name. By default it reads them, and if it changes, may write them.
   * `last` writes only the last one. A `sink` writes its input to them, as a redirect does.
   */
  files?: 'none' | 'read' | 'write' | 'edit' | 'remove' | 'copy' | 'link' | 'move' | 'last' | 'sink'
  /** Its first operand is a pattern, a mode or a program, not a file, unless one of these options gave that. */
  patternUnless?: Names
  /**
   * How many operands say what runs, and so belong in a grant. With `each`, every operand is a task of its own.
   * A `route` is an API's path, in which a grant takes any number for an id.
   */
  names?: number | 'each' | 'route' | ((args: Arguments) => number)
  /** Subcommands. A name may hold `*`. */
  sub?: Table
  /** Its own options come only before the subcommand, where the same letters mean other things. */
  ownOptions?: boolean
  /** A subcommand that the table lacks is one of the project's scripts. */
  runsScripts?: boolean
  /** The subcommand that is meant when a known program comes in a subcommand's place, as in `pnpm prisma migrate`. */
  launcher?: string
  /** Options that say what runs, and so belong in a grant: `node --test`, `cargo run --bin x`. */
  tasks?: Names
  /** The subcommand that runs when none is given. */
  bare?: string
  /**
   * How it runs the command that follows its own arguments.
   * - `wrapper`: as if it weren't there.
   * - `feeder`: likewise, with more arguments from its input.
   * - `runner`: in an environment of its own, so a grant names both.
   * - `remote`: likewise, on another machine or in a container.
   * - `script`: the command is a file in its language.
   */
  runs?: 'wrapper' | 'feeder' | 'runner' | 'remote' | 'script'
  /** Operands of its own before that command. `Infinity`: all those before its `module` option. */
  skip?: number
  /** An option after which the command follows, such as Python's `-m`. */
  module?: Names
  /** The shell in which its code, or else the command that follows, is written. */
  shell?: 'bash' | 'pwsh'
  /** `whole`: `-abc` is one option. `cmdlet`: also, case is ignored and any prefix will do. */
  style?: 'whole' | 'cmdlet'
  /** It tests, lints, type-checks, formats or builds. `named`: if its subcommand, script or task is named for that. */
  check?: true | 'named'
  /** How it may destroy or save work, which git is then asked about. */
  work?: Work
  /** Options with which it overwrites and removes nothing. */
  keeps?: Names
  /** It prints what it reads, or sends that to another machine. */
  content?: 'shown' | 'sent'
  /**
   * What it puts at stake, always or on a condition. Only `reveal` and `root` hold for a read, and none for a dry run.
   * A subcommand with this field is not judged by its words, so `{}` says that it is harmless.
   */
  hazard?: Hazard | { [hazard in Hazard]?: Condition }
  /**
   * It acts on a remote system, so a subcommand without a `hazard` is judged by its words, such as `delete`.
   * `partly`: it does local work too, so they are judged as an unknown program's, which spares `cache flush`.
   */
  service?: true | 'partly'
  /** Its arguments and its input may be statements for a database, in SQL or in code. */
  queries?: boolean
  /** Commands, by what the tests expect of each: a read or a change with no risk, or else its hazard. */
  examples?: { [expected in 'read' | 'change' | Hazard]?: string | string[] }
  /** For what the fields above can't say. */
  inspect?(args: Arguments): Finding | undefined
}

/** Any of some options, a pattern for the arguments joined by spaces, or a function that finds the telling word. */
export type Condition = Names | RegExp | ((args: Arguments) => string | false | undefined)

/** Most are named for the git command. `foreign` is another version control system's, and a `trash` can be undone. */
export type Work =
  | 'replace'
  | 'trash'
  | 'foreign'
  | 'reset'
  | 'checkout'
  | 'restore'
  | 'unapply'
  | 'clean'
  | 'unstage'
  | 'stash'
  | 'unstash'
  | 'drop-stash'
  | 'branch'
  | 'update-ref'
  | 'fetch'
  | 'worktree'
  | 'add-worktree'
  | 'deinit'
  | 'expire'
  | 'filter-repo'
  | 'abort'
  | 'read-tree'
  | 'add'
  | 'commit'
  | 'publish'

export interface Unpacking {
  format: 'tar' | 'zip'
  /** `-` is its input. */
  archive: Word
  /** By default, the folder that it runs in. */
  into: Word | undefined
  /** If there are any, it takes only these files and folders. */
  members?: Word[]
  /** How many leading folders it drops from each name. */
  strip?: number
}

export interface Finding {
  changes?: boolean
  /** Destructive words. */
  explicit?: string[]
  /** Words that a rule's wildcard covers, but not that of a grant made on another call's card: `main` in a push. */
  reserved?: string[]
  /** Code that it runs in its `shell`. */
  code?: Word
  /** Code that runs but can't be read. */
  hidden?: string
  /** Files that it uses, besides those that its `files` gives. */
  reads?: Word[]
  writes?: Word[]
  removes?: Word[]
  /** Those of `writes` that it empties first. */
  replaces?: Word[]
  /** It may print what it reads, though its program's `content` doesn't say so. */
  shows?: boolean
  /** It replaces files with those of an archive. */
  unpacks?: Unpacking
  /** Files whose names it prints, for the next command in a pipeline. */
  lists?: Word[]
  /** A line of bash that puts the same at stake. */
  alike?: string
  /** Commands that it runs. */
  launches?: Word[][]
}

export type Table = Record<Names, Program>

export const READ: Program = { read: true }
/** Reads, and prints what it read. */
export const PRINTS: Program = { read: true, content: 'shown' }
/** Reads, and opens no file that it names. */
export const QUERY: Program = { read: true, files: 'none' }
export const CHANGE: Program = {}
/** Changes, and opens no file that it names. */
export const ACTION: Program = { files: 'none' }
export const CHECK: Program = { check: true }
export const EXACT: Program = { exact: true }
/** It is remembered exactly, and is a risk. */
export const risking = (hazard: Program['hazard']): Program => ({ exact: true, files: 'none', hazard })
/** Its first operand is the script, package or task that runs. */
export const NAMED: Program = { names: 1 }
/** Lists without operands, and changes with them. */
export const LISTS: Program = { read: true, maxOperands: 0, files: 'none' }
