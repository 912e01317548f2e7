export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

type Totals = Record<'calls' | 'ran' | 'denied' | 'asked' | 'counted' | 'grant' | 'revoke' | 'approval', number>

const help = {
  title: (heading: string) => heading,
  about: "Audit what DeepSeek Harness's agents did, and try out rules",
  help: 'show help',
  version: 'show the version',
  json: 'print JSON',
  jsonLines: 'print one JSON object per line',
  since: 'only what happened since then: 7d, 12h, 30m or 2026-10-01',
  workspace: 'only this folder, those below it and the rest of its repository',
  config: "the plugin's config, or a whole cordis.patch.yml (default: the profile's)",
  profile: 'the profile whose config to use (default: web)',
  sessions: {
    about: 'list the sessions, with their calls, cards and denials',
    since: 'only sessions active since then: 7d, 12h, 30m or 2026-10-01',
  },
  dump: {
    about: "print a session's decisions, grants and budget, in log order",
    session: "a session's id or the start of it, a log file, or an export ZIP (default: the newest session)",
    all: 'every session',
    turn: 'only this turn',
    verdict: 'only calls that ran, did not run, or were put to the user',
    tool: 'only calls of this tool; * matches anything, as in "mcp__*"',
    risk: 'only calls with a risk, of any kind or of this one',
    failOn: 'exit 1 if the gate never saw a call, or one ended so',
  },
  grants: {
    about: "list every workspace's grants, with their uses across sessions",
    revoke: 'revoke workspace grants, whether or not dsh is running',
    ids: 'their ids, as "grants" lists them',
  },
  suggest: {
    about: 'suggest allow rules for what you kept approving, and list grants gone unused',
    since: 'how far back to look: 7d, 12h or 2026-10-01 (default: 30d)',
  },
  check: {
    about: 'say what the gate would do with a command, or with all the calls of a past session',
    command: 'the command, in quotes; for another tool, its path or its arguments as JSON',
    session: 'replay this session (an id, the start of one, or a file) and list what would differ',
    tool: (shell: string) => `the tool that is called (default: ${shell})`,
    examples: 'Examples:',
  },
}

const log = {
  torn: 'the log ends in a torn write, which was skipped',
  damagedBlock: 'a compressed block is damaged, and was skipped',
  damagedLine: (line: number) => `line ${line} of the log is damaged, and was skipped`,
  longLine: (megabytes: number) => `a line of the log is over ${megabytes} MB long, and was skipped`,
  givenUp: (line: number) => `most lines up to ${line} hold no event, so the rest of the log was skipped`,
  unreadableFile: (file: string, why: string) => `${file} can't be read: ${why}`,
  noHeader: (file: string) => `${file} is neither a dsh session log nor an export of one: it has no session header`,
  database: (file: string) =>
    `dsh keeps its sessions in SQLite (${file}), so the log files there are out of date; ` +
    'save a session with /export, and name the ZIP',
}

export const cli = {
  help,
  log,
  error: (message: string) => `error: ${message}`,
  warning: (message: string) => `warning: ${message}`,
  /** Words an error of the command line's parser, from its code and its English. */
  misuse: (_code: string, message: string) => message.replaceAll('\n', ' '),
  badValue: (option: string, value: string, expected: string) => `${option} takes ${expected}, not "${value}"`,
  oneOf: (choices: readonly string[]) => (choices.length > 1 ? 'one of ' : '') + choices.join(', '),
  aTime: 'a time such as 7d, 12h, 30m or 2026-10-01',
  aTurn: "a turn's number",
  progress: (done: number, total: number) => `Reading sessions: ${done} of ${total}`,

  noSessions: (folder: string) => `there is no session in ${folder}; set DSH_HOME, or name a log file`,
  noWorkspace: (folder: string) => `there is no folder ${folder}, so only the sessions from when there was can match`,
  noSuchSession: (wanted: string, folder: string) => `"${wanted}" is neither a file nor a session in ${folder}`,
  ambiguous: (count: number, start: string) => `${count} sessions start with "${start}"; give more of the id`,
  recentSessions: 'Recent sessions:',
  sessionOrAll: 'name a session, or give --all or --workspace, not both',
  isSubagent: (parent: string) => `this is a subagent; its decisions are in its parent's log, ${parent}`,
  unseen: (calls: number) =>
    `the gate never saw ${plural(calls, 'call')}: the plugin was not installed, or not running`,
  nothingToAudit: 'no session matches, so --fail-on has nothing to audit',
  failed: (denied: number, unseen: number) =>
    `The audit fails: ${plural(denied, 'call')} denied${unseen > 0 ? `, ${unseen} never seen by the gate` : ''}.`,
  totals: ({ calls, ran, denied, asked, counted, grant, revoke, approval }: Totals) => [
    `${plural(calls, 'call')}: ${ran} allowed, ${denied} denied; ${asked} put to the user`,
    `${counted} counted, ${plural(grant, 'grant')}, ${plural(revoke, 'revoke')}, ${plural(approval, 'dsh approval')}`,
  ],

  sessions: {
    columns: ['SESSION', 'LAST ACTIVE', 'CALLS', 'CARDS', 'DENIED', 'GATE', 'WORKSPACE'],
    gated: 'yes',
    ungated: 'no gate',
    missed: (calls: number) => `missed ${calls}`,
    none: 'No session matches.',
  },

  grants: {
    columns: ['ID', 'GRANTED', 'USES', 'LAST USE', 'RULE'],
    never: 'never',
    unknownWorkspace: (file: string) => `A workspace that no session names (${file})`,
    none: 'There is no workspace grant.',
    revoked: (id: string, rule: string) => `Revoked ${id} ${rule}`,
    from: (folder: string) => `from ${folder}/ `,
    noSuchGrant: (id: string) =>
      `no workspace grant has the id ${id}, so nothing was revoked; a session's own grant is revoked there, by /grants`,
    damage: (problem: string, suspended: number) =>
      `an unreadable entry suspended ${plural(suspended, 'grant')} (${problem})`,
  },

  suggest: {
    heading: (workspace: string) => `For ${workspace}, in its .dsh/grants.yml`,
    saves: (cards: number, sessions: number) => `saves ${plural(cards, 'card')} in ${plural(sessions, 'session')}`,
    none: (day: string) => `No rule would safely have saved two cards since ${day}.`,
    unused: (day: string) => `Grants with no use since ${day}:`,
    revoke: (command: string) => `To revoke them: ${command}`,
  },

  check: {
    config: (source: string) => `Config: ${source}`,
    notInstalled: (profile: string) =>
      `dsh-grant-ledger is not installed in the profile ${profile}, so nothing is gated there; ` +
      `add it with "dsh plugin --profile ${profile} add <tarball or git URL>"`,
    commandOrSession: 'give a command or --session, not both',
    quote: 'If the option belongs to the command, put the command in quotes: check "git reset --hard"',
    noCommand: 'give a command to check, as in check "git push", or a --session to replay',
    isSubagent: (id: string, parent: string) => `${id} is a subagent; replay its parent, ${parent}`,
    columns: ['TIME', 'TURN', 'WAS', 'WOULD', 'CALL', 'WHY'],
    notReplayed: (problem: string) => `not replayed: ${problem}`,
    differ: (different: number, calls: number, skipped: number) =>
      `${different} of ${plural(calls, 'call')} would get another verdict` +
      (skipped > 0 ? `, and ${skipped} could not be replayed.` : '.'),
    cards: (would: number, was: number) => `There would be ${plural(would, 'card')}; the session had ${was}.`,
  },
}

export type CliText = typeof cli
export type LogText = typeof log
