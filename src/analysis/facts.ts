import type { Directory, FilePart, Part } from './parts.ts'
import type { Shell } from './shell/steps.ts'
import type { Tool } from './tools.ts'
import type { Effect, Place } from './types.ts'

/** What a call is made of. */
export interface Breakdown {
  /** The tool's name in lower case, with `_` for `-`. */
  tool: string
  /** As the model spelled it. */
  toolName: string
  kind: Tool['kind']
  arguments: Record<string, unknown>
  place: Place
  parts: Part[]
  start: Directory
  shell?: Shell
  /** The command or program, for a tool that runs one. */
  source?: string
  /** Where it would leave a persistent shell, if it moves it; `null` when that is unknown. */
  directory?: string | null
  /** The same, if it ends with a failure. */
  directoryOnFailure?: string | null
  /** It types one strange word into a terminal, as when answering a prompt. */
  mayBePassword?: boolean
  /** It is past one of the limits, so not all of it was read. */
  tooLarge?: boolean
}

/** What one call would do. */
export interface Analysis extends Readonly<Breakdown> {
  /** One line for the log, without secrets or file content. */
  readonly summary: string
  readonly effect: Effect
  /** It is a change that uses budget. */
  readonly counts: boolean
  readonly mcp: boolean
  /** The MCP server that it goes to. */
  readonly mcpServer: string | undefined
  /** It changes only the agent's own state, such as its list of tasks. */
  readonly bookkeeping: boolean
  /** It starts an agent whose calls never reach the gate. */
  readonly ungated: boolean
  /** The sandbox mode that it asks for. */
  readonly escalation: string | undefined
  /** Every file that a part names. */
  readonly files: FilePart[]
  /** The real paths that it is known to change. */
  readonly targets: string[]
  /** Those of them that are new files, and not moved there. */
  readonly creates: string[]
  /** It may change files that can't be named, as in `rm a "$OLD"`. */
  readonly hasUnknownTargets: boolean
  /** It changes something that is neither known files nor one of the project's checks. */
  readonly changesMore: boolean
  /** It could change the gate's own state, and so grant itself anything. */
  readonly protected: boolean
}
