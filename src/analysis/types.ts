export type Effect = 'read' | 'change'

export interface Call {
  tool: string
  arguments: unknown
}

export type FileKind = 'file' | 'folder' | 'missing'

export interface Listed {
  name: string
  /** False for a link to a folder. */
  isFolder: boolean
}

/** Where a call runs. The disk comes in as a function, so that judging stays pure. */
export interface Place {
  /** The session's workspace, absolute and with links resolved. */
  workspace: string
  /** The root of the git checkout that the workspace is in, or else the workspace. */
  checkout: string
  /** The root of the main checkout, which all its worktrees share. */
  repository: string
  /** `checkout`, then the roots of the repository's other worktrees. */
  roots: string[]
  /** Where relative paths start, if not in the workspace; `null` when a persistent shell went somewhere unknown. */
  directory?: string | null
  home: string
  /** dsh's home, which holds the journal, the session logs and the config files. */
  dshHome: string
  /** Config files outside dsh's home, such as those given by `--patch`. */
  configFiles: string[]
  /** The addresses of dsh's web server. */
  ownUrls: string[]
  /** The temp folders, the one that `mktemp` uses first. */
  temp: string[]
  /** The folders that rules name and that are links. */
  links?: { path: string; real: string }[]
  platform: 'posix' | 'win32'
  ignoreCase: boolean
  /** Resolves the links in an absolute path, which need not exist. */
  realPath(path: string): string
  kindOf?(path: string): FileKind
  /** At most `limit` of the names in a folder. */
  list?(folder: string, limit: number): Listed[]
}
