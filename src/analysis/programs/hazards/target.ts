import { maskSecrets } from '../../secrets.ts'
import type { Invocation } from '../invocation.ts'
import type { Stake } from './hazard.ts'
import { urlsOf } from './requests.ts'

/** Options that say which thing is meant: `--bucket`, `--instance-ids`, `-n`, `-f`. */
const NAMES_TARGET = /^-(n|f|a|name|path|uri)$|^--(.*-)?(name|ids?|identifier|bucket|app|project|topic|namespace|file)$/

/** Words that name what a command acts on: its subcommands and operands, without its other options. */
export function targetOf(invocation: Invocation, { hazard }: Stake): string {
  const { words, flags, operands, subcommandWords, launched, identity, program } = invocation
  const [url] = program.content === 'sent' && program.files !== 'copy' && hazard === 'delete' ? urlsOf(invocation) : []
  if (url && !identity.syntax.program.service) return url
  const named = flags.flatMap(({ name, value }) => (value && NAMES_TARGET.test(name) ? value : []))
  // The value of a secret may follow its name.
  const given = hazard === 'replaceSecret' ? operands.slice(0, 1) : [...operands, ...named]
  const chosen = new Set([...subcommandWords, ...given, ...launched])
  // Only the words around it may show that a word is a secret.
  const masked = maskSecrets(
    words
      .slice(0, 100)
      .map(word => word.value)
      .join(' '),
  )
  const values = words
    .slice(0, 100)
    .flatMap(word => (chosen.has(word) && masked.includes(word.value) ? word.value : []))
  const text = values.map(value => (hazard === 'replaceSecret' ? value.replace(/=.*/s, '') : value)).join(' ')
  if (hazard === 'root' && launched.length > 0) return text
  return /Push$|^deleteRef$/.test(hazard) && operands.length > 0
    ? text.replace(/^push /, '')
    : `${identity.name} ${text}`.trim()
}
