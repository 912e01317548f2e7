import type { FileKind } from './types.ts'
import type { Access } from './programs/files.ts'
import type { Invocation } from './programs/invocation.ts'
import type { Finding } from './programs/program.ts'
import type { Assignment, Shell, SimpleCommand, Standing, Word } from './shell/steps.ts'

/** `implied`: deny and ask rules see it, but a grant for another part of the call stands for it. */
export type Role = 'change' | 'read' | 'implied'

export interface Directory {
  /** When it isn't `known`, a best guess. */
  path: string
  known: boolean
  /** Where else it may be, after a loop or a `cd` that may not happen. */
  others?: string[]
  oneOfMany?: boolean
}

/** Where a part stands in its script, which is what a word needs to become a path. */
export interface Context {
  shell?: Shell
  directory: Directory
  /** The conditional blocks that it is in. A surely ran before a later B if B's `branch` starts with A's. */
  branch?: string
}

interface Piped {
  /** Where its output goes, if not to the model: the index of a part, or a variable. A `<` file's is its command. */
  into?: number | { variable: string } | 'nowhere'
}

export interface CommandPart extends Context, Piped {
  kind: 'command'
  role: Role
  shell: Shell
  /** The simple command in the script from which this one was reached, through any wrappers. */
  step: SimpleCommand
  invocation: Invocation
  /** The same with what it leaves to the repository filled in: `git push origin main` for `git push`. */
  spelledOut?: Invocation | undefined
  finding: Finding | undefined
  /** Whether it changes anything, whatever its role. */
  changes: boolean
  environment: Assignment[]
  /** The command that it runs, as `npx` runs `jest`. */
  runs: CommandPart | undefined
  /** The command that hands it arguments, such as `xargs` or `find`. */
  feeder: CommandPart | undefined
  /** The text on its standard input, from a heredoc or an `echo`. */
  input: Word | undefined
  /** The files whose names are piped to it. */
  piped: Word[] | undefined
  /** It was written as inline code, as in `bash -c`. */
  inline: boolean
  /** Its paths are another machine's. */
  remote: boolean
  /** Code that it runs, which we can't read. Empty when even the text is unknown. */
  hidden: string | undefined
  /** Its name or its code is decided only when it runs. */
  opaque: boolean
  /** What its name may expand to. */
  names: Word[]
  /** The real path of each folder that it may run in. */
  folders: string[]
  files: FilePart[]
}

export interface FilePart extends Context, Piped {
  kind: 'file'
  role: Role
  access: Access
  word: Word
  locations: Location[]
  /** Where it may name more files than `locations` has. */
  unlisted: Area[]
  /** For a folder that is removed, copied or changed whole: what is in it, or what would land in it. */
  inside?: string[]
  insideUnlisted?: Area[]
  /** What the file held is gone afterwards, as with `>` but not `>>` or an edit. */
  replaces?: boolean
  /** It is one end of a file tool's move, so its content lives on. */
  moved?: boolean
}

/** Any file below `folder` whose last name matches `name`, in which `*` is any text. `/` is anywhere. */
export interface Area {
  folder: string
  name: string
  /** How its path from `folder` starts: `backup-` for `old/backup-$id`. */
  start?: string
}

/** One of the files that a word may name. */
export interface Location {
  /** As spelled, made absolute. */
  path: string
  /** With its links resolved. */
  real: string
  /** False when a variable or the directory is unknown, so that only the path's end can be trusted. */
  certain: boolean
  /** What is there now. A `pattern` is a glob or a word with variables, as it was spelled. */
  is: FileKind | 'pattern'
  /** It is one of the files among which the command will pick. */
  candidate?: boolean
  /** It is picked only if this is what git makes of it. */
  among?: Standing
}

/** Text that runs but isn't understood. */
export interface UnknownPart {
  kind: 'unknown'
  role: Role
  text: string
  /** The file on another machine that a redirect replaces. */
  replacesRemote?: string
}

/** The whole of a call that has no commands or files to tell apart. */
export interface ToolPart {
  kind: 'tool'
  role: Role
}

export type Part = CommandPart | FilePart | UnknownPart | ToolPart
