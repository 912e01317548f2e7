export const en = {
  expected: {
    list: 'a list of rules, such as [bash(git push *)]',
    rule: 'a rule such as bash(git push *)',
    args: 'a glob per argument, such as { name: blocked }',
    glob: 'a glob',
    settings: 'settings such as { "permissions": { "deny": [] } }',
  },

  invalid: (rule: string, problem: string) => `Invalid rule ${rule}: ${problem}`,
  empty: 'it is empty; write a tool or tool(pattern), such as bash(git push *)',
  severalLines: 'it has several lines; write one rule for each command',
  wideBrackets: 'its brackets are full-width; write ( and )',
  isPath: (path: string) => `it is a path; write read(${path}) or write(${path})`,
  isCommand: (text: string) => `"${text}" is not a tool's name; for a command, write bash(${text})`,
  notATool: (name: string) => `"${name}" is not a tool's name; write tool(pattern), with no space before the bracket`,
  noSuchGroup: 'the only group is @checks',
  noSuchTool: (name: string) => `dsh has no tool like Claude Code's ${name}; leave the rule out`,
  noSuchAgent: (name: string) =>
    `dsh has no agent ${name}; write Agent for every subagent, or { match: subagent, args: { agent_preset: ${name} } } for a preset`,
  unclosedBracket: (name: string) => `it must end with a closing bracket, as in ${name}(pattern)`,
  unclosedQuote: (quote: string) => `its ${quote} is never closed; close it or remove it`,
  emptyPattern: (name: string) => `its pattern is empty; for every call of the tool, write ${name}`,
  misspeltTool: (name: string, meant: string) => `${name} takes no pattern; did you mean ${meant}?`,
  takesNoPattern: (name: string) =>
    `only bash, pwsh, read and write take a pattern; write ${name}(domain:<host>) for a URL, or { match: ${name}, args: { <name>: <glob> } } for an argument`,
  runTogether: 'it is two rules run together; part them with a comma, or start each line with "- "',
  quoted: 'its pattern is in quotes; put them around the whole rule, or leave them out',
  severalPaths: 'it lists several paths; write one rule for each',
  prefixOfPath: (path: string) => `:* is for commands; for a path, write ${path}*`,
  negated: (path: string) => `a path can't be negated; write { match: <rule>, except: [read(${path})] }`,
  longPath: 'its path is too long, or has too many braces; use a glob',
  variable: 'a path takes no variable but $HOME; write the folder out',
  severalCommands: (operator: string, shell: string) =>
    `a pattern matches one simple command, so it can't hold "${operator}"; write a rule for each command, write(path) for a redirect, or ${shell}(=…) for one exact command line`,
  noProgram: (shell: string) => `it names no program; write one, as in ${shell}(CI=1 npm test *)`,
  keyword: (word: string) => `"${word}" is shell syntax, not a program; name the command inside it, as in bash(rm *)`,
  notAHost: (host: string) => `domain: takes a host alone; write domain:${host}`,
  partialWorkspace: '"in" must be a workspace\'s full path, such as ~/work/site',
  onceInAllow: '"once" is for ask rules; move the rule there, or leave "once" out',

  /** Phrases, which follow "Remembers" or stand in a list of grants. */
  covers: {
    tool: (name: string) => `every call of ${name}`,
    server: (name: string) => `every tool of the MCP server ${name}`,
    domain: (tool: string, host: string) => `${tool} on ${host}`,
    checks: "this project's tests, linters, type checks, formatters and builds",
    command: (command: string) => `${command}, with any arguments that aren't destructive`,
    anyCommand: (command: string) => `${command}, with any arguments`,
    exactly: (command: string) => `exactly ${command}`,
    digest: (tool: string, about: string | undefined) => `one exact call of ${tool}${about ? ` (${about})` : ''}`,
    edit: {
      inWorkspace: 'any edit in this workspace',
      anywhere: 'any edit, anywhere',
      in: (folder: string) => `any edit in ${folder}`,
      of: (path: string) => `any edit of ${path}`,
    },
    read: {
      inWorkspace: 'reading any file in this workspace',
      anywhere: 'reading any file',
      in: (folder: string) => `reading any file in ${folder}`,
      of: (path: string) => `reading ${path}`,
    },
    from: (phrase: string, folder: string) => `${phrase}, run from ${folder}`,
    withArguments: (phrase: string, args: [string, string][]) =>
      `${phrase} whose ${args.map(([name, glob]) => `${name} is "${glob.replaceAll('*', '…')}"`).join(' and ')}`,
    inWorkspace: (phrase: string, folder: string) => `${phrase}, in ${folder}`,
    escalated: (phrase: string, mode: string) => `${phrase}, with the sandbox widened to ${mode}`,
  },
  lacks: {
    words: (rule: string, words: string[]) =>
      `${rule} doesn't cover this, since it doesn't spell ${[...new Set(words)].join(' ')}.`,
    folder: (rule: string) =>
      `${rule} doesn't cover this, since it runs outside the workspace or in an unknown folder.`,
    risk: (rule: string) => `${rule} doesn't cover this, since it doesn't spell what is at stake.`,
  },

  import: {
    description: "print the permission rules of Claude Code's settings as a policy",
    files: 'such as .claude/settings.json and .claude/settings.local.json',
    changed: (file: string, rule: string, to: string) => `${file}: changed ${rule} to ${to}`,
    leftOut: (file: string, list: string, why: string) => `${file}: left out of ${list}: ${why}`,
    notJson: 'not valid JSON, which is UTF-8 and has no comments or trailing commas',
    unknownList: (file: string, key: string) => `${file}: left out the list "${key}", which is not deny, ask or allow`,
    noRules: (file: string) => `${file}: it has no permission rules`,
  },
}
