export const en = {
  invalid: (file: string | undefined, problems: string[]) => `${file ?? 'invalid config'}: ${problems.join('; ')}`,
  atLine: (line: number | undefined, problem: string) => (line ? `line ${line}: ${problem}` : problem),
  under: (key: string, problem: string) => (key ? `${key}: ${problem}` : problem),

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
  notYaml: (_code: string, detail: string) => `not valid YAML: ${detail}`,
}
