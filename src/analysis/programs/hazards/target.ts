import { maskSecrets } from '../../secrets.ts'
import { joinWords } from '../../shell/steps.ts'
import type { Invocation } from '../invocation.ts'
import type { Danger } from './hazard.ts'
import { REQUEST_HAZARD, urlsOf } from './requests.ts'

/** Options that say which thing is meant: `--bucket`, `--instance-ids`, `-n`, `-f`. */
const NAMES_TARGET = /^-(n|f|a|name|path)$|^--(.*-)?(name|ids?|identifier|bucket|app|project|topic|namespace|file)$/
const MAX_WORDS = 100

/** Words that name what a command acts on: an address, a remote's branches, or the command without its other options. */
export function targetOf(invocation: Invocation, danger: Danger): string {
  const { operands, subcommands, subcommandWords, launched, identity, program, flags, doubtful } = invocation
  const isRequest = program.hazard === REQUEST_HAZARD
  if (isRequest && urlsOf(invocation).length > 0) return urlsOf(invocation)[0]!
  if (identity.family === 'git' && subcommands[0] === 'push' && operands.length > 0) return joinWords(operands).value
  // The value of a secret may follow its name.
  const storesSecret = danger.hazard === 'replaceSecret'
  const options = flags.filter(({ name }) => danger.words.includes(name) || NAMES_TARGET.test(name))
  const chosen = new Set([
    ...subcommandWords,
    ...(storesSecret ? operands.slice(0, 1) : [...operands, ...options.flatMap(flag => flag.words), ...launched]),
  ])
  const words = invocation.words.slice(1, MAX_WORDS)
  // Only the words around it may show that a word is a secret.
  const masked = maskSecrets(joinWords(invocation.words.slice(0, MAX_WORDS)).value)
  const values = words
    .filter((word, at) => chosen.has(word) || (!storesSecret && doubtful?.includes(words[at + 1]!)))
    .map(({ value }) => (!masked.includes(value) ? '***' : storesSecret ? value.replace(/=.*/s, '') : value))
  return [identity.name, ...values].join(' ')
}
