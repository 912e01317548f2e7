import type { Location, Part } from '../analysis/parts.ts'
import type { CommandPattern } from './command-pattern.ts'
import type { DomainPattern } from './domain.ts'
import type { LinePattern } from './line-pattern.ts'
import type { PathPattern } from './path-pattern.ts'
import type { Grant } from './types.ts'

export type Pattern =
  | CommandPattern
  | LinePattern
  | PathPattern
  | { kind: 'exact'; key: string }
  | DomainPattern
  | { kind: 'checks' }

/** A rule or a grant, parsed. One without a pattern is about every call of its tool. */
export interface Rule<Kind = Pattern | undefined> {
  /** How it is shown and named, on one line. */
  text: string
  /** In lower case, with `_` for `-`. It may hold `*`. */
  tool: string
  pattern: Kind
  args?: [name: string, glob: string][]
  workspace?: string
  except?: Rule[]
  once?: boolean
  reason?: string
  /** The file that it came from. */
  source?: string
  /** The folder below the repository's root where its paths start. A rule of the user's config has none. */
  folder?: string
  grant?: Grant
}

/** A deny or ask rule, and the part of a call that it matches. */
export interface Catch {
  rule: Rule
  part: Part
  /** Which of a file part's files it matches, if that is known. */
  location?: Location
  /** False when the part can't be read well enough to tell. */
  certain: boolean
}

/** A grant that 0.1.0 wrote keeps the reach that it had there. */
export const isOldGrant = ({ grant, folder }: Rule): boolean => grant !== undefined && folder === undefined

/** It was written as one tool's name, with no wildcard, pattern or argument. To Claude Code, `Bash(*)` is that too. */
export const isToolName = ({ text, tool, args }: Rule): boolean =>
  !args && !tool.includes('*') && /^([^( ]+|(Bash|PowerShell)\(\*\))( in |$)/.test(text)
