/** Past any of these, the rest of a call is unknown, and a rule that may match it asks. */
export const LIMITS = {
  /** Characters in a command, heredocs included. */
  length: 4_000_000,
  /** Milliseconds to parse a bash command. A megabyte of heredoc takes about ten. */
  parseMs: 500,
  /** Characters in a PowerShell script, apart from its commands, strings, comments and spaces. */
  expressionLength: 30_000,
  /** Words, commands and other syntax nodes in one script. */
  nodes: 10_000,
  /** Blocks and subexpressions among one PowerShell script's arguments and strings. */
  blocks: 1000,
  /** Levels of syntax inside one another. */
  nesting: 200,
  /** Commands that launch one another, such as `sudo env bash -c …`. */
  launches: 16,
  /** Values that one word may take through braces or variables. */
  expansions: 256,
  /** Variables in one shell, and folders that it may be in at once. */
  variables: 200,
  folders: 64,
  /** Files that one glob is matched to. The rest are known by their folder and the glob. */
  matches: 500,
  /** Names read from folders for one call's globs. */
  listed: 5000,
  /** Paths of one call that are looked up on the disk. */
  looks: 4000,
  /** Characters in a file's name. */
  nameLength: 255,
  /** Characters in a path. */
  pathLength: 4096,
}
