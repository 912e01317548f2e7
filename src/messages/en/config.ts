export const en = {
  invalid: 'invalid config',
  all: (problems: string[]) => problems.join('; '),
  atLine: (line: number | undefined, problem: string) => (line ? `line ${line}: ${problem}` : problem),
  under: (place: string | undefined, problem: string) => (place ? `${place}: ${problem}` : problem),

  expected: (what: string, got: string | undefined) => `expected ${what}, got ${got ?? 'nothing'}`,
  oneOf: (values: string[]) => `one of ${values.join(', ')}`,
  count: (least: number) => `a whole number from ${least} up`,
  seconds: (most: number) => `seconds, above 0 and up to ${most}`,
  text: 'some text',
  flag: 'true or false',
  keys: 'a mapping of config keys',
  risks: 'a mapping such as { work: ask }',
  misspeltKey: (key: string, guess: string) => `unknown key "${key}"; did you mean "${guess}"?`,
  unknownKey: (key: string, known: string[]) => `unknown key "${key}"; the keys are ${known.join(', ')}`,
  ruleAsMapping: (key: string) => `YAML read the rule "${key}: …" as a mapping; put the rule in quotes`,
  limits: (hard: number, free: number) =>
    `hardLimit (${hard}) must be greater than freeLimit (${free}); raise one or lower the other`,

  notUtf8: 'the file is not UTF-8; save it as UTF-8',
  notYaml: (code: string, detail: string) =>
    `not valid YAML: ${detail}${code === 'BAD_SCALAR_START' ? `; put the value in quotes, as in '@checks'` : ''}`,
  unreadable: (code: string) => `the file can't be read (${code})`,
  gone: 'the file is gone; to do without its config, save it with only [] in it',
  empty: 'the file is empty; to do without config, write [] in it',
  notRows: 'expected a list of rows, such as - id: grant-ledger, with the settings under its config:',
  wrongId: (id: string | undefined) => `the row's id must be grant-ledger${id === undefined ? '' : `, not ${id}`}`,
  wrongName: (name: string) => `the row's name must be dsh-grant-ledger, not ${name}; or leave the name out`,
  stray: (key: string) => `"${key}" stands beside config: in the row grant-ledger; indent it under config:`,
  secondRow: (rule: string) => `this second row replaces the first whole, which would drop ${rule}; merge the two`,
  outranked: (rule: string, file: string) =>
    `${rule} is not in force, since the config in ${file} replaces this one whole; move the rule there`,
  noProfile: (dshHome: string, profile: string) => `${dshHome} has no profile "${profile}"`,
  noRowIn: (file: string) => `the defaults, since ${file} gives the row grant-ledger no config`,
  noneInProfile: (profile: string) => `the defaults, since the profile ${profile} sets none`,
  expression: 'the config holds a !!js expression, which only dsh can evaluate; write its value instead',
  failedExpression: (detail: string) => `a !!js expression failed: ${detail}`,
  inNoFile: 'dsh was started with a config that is in no file, and that outranks any',
  unreadableLine: (line: string) => `a brace or quote is wrong in ${line}`,
  changedMeanwhile: (key: string) => `${key} has changed in the file meanwhile; discard your changes to see it`,

  rejected: (problem: string) => `dsh-grant-ledger: a saved config is not in force. ${problem}`,
  noValidConfig: (problem: string) =>
    `dsh-grant-ledger denies every call until its config is mended; no restart is needed. ${problem}`,

  unsupportedHost: (version: string | undefined, problem: string) =>
    `dsh-grant-ledger can't work on ${version ? `dsh ${version}` : 'this dsh'}, so it denies every call: ${problem}. ` +
    'Upgrade the plugin, or go back to the dsh that you had.',
  removal: (profile: string) => `To run with no gate: dsh plugin --profile ${profile} remove dsh-grant-ledger`,
  starting: 'dsh-grant-ledger is still starting, so it denied this call. Try again.',
  missingServices: (names: string[]) => `dsh has no service ${names.join(' or ')}`,
  failedProbe: {
    denial: 'a denied call is not stopped',
    guard: "a tool guard's denial is ignored",
    log: "the session log can't hold its entries",
    notice: 'a session refuses its notices',
    projection: "its state can't be read from the session log",
  },
  because: (problem: string, detail: string) => `${problem} (${detail})`,
  whyDenied: 'Why every tool call is denied',
}
