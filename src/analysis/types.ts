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

/** A rule as the config spells it. */
export type RuleSource = string | { match: string; args?: Record<string, string>; in?: string; reason?: string }

export interface Grant {
  id: string
  /** A rule in the rule language. */
  pattern: string
  /** The `text` of each ask rule on whose card it was made. */
  answers?: string[]
  /** The sandbox mode whose escalation it was made for. */
  escalation?: string
  /** The call on whose card it was made. A grant that the user typed has none. */
  callId?: string
}

/** What a card offers to remember. */
export type Offer = Omit<Grant, 'id' | 'callId'>

export type AskCause = 'rule' | 'unclear' | 'protected' | 'default' | 'escalation'

/** The rules' and grants' answer to one call. `rule` is a rule's text or a grant's pattern. */
export type Judgement =
  | { verdict: 'deny'; rule: string; reason?: string }
  | { verdict: 'allow'; by: 'read' | 'default' }
  | { verdict: 'allow'; by: 'rule'; rule: string }
  | { verdict: 'allow'; by: 'grant'; grants: Grant[] }
  | {
      verdict: 'ask'
      /** `unclear`: a deny or ask rule may match, but the call can't be read well enough to tell. */
      cause: AskCause
      rule?: string
      reason?: string
      /** Empty when the call can only be allowed once. */
      offers: Offer[]
    }
