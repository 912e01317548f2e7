import type { CommandPart } from '../parts.ts'
import type { Invocation } from '../programs/invocation.ts'
import { isSecretName } from '../secrets.ts'
import { joinWords } from '../shell/steps.ts'
import { withOwnOptions } from './own-options.ts'

const SEARCHES = /^(z?grep|rg|ag|ack|select-string)$/
/** Commands that print none of the values in lines such as `KEY=value`, or in JSON. */
const NO_VALUES = [
  /^cut (-d ?[=:] -f ?1|-f ?1 -d ?[=:])( |$)/, // cut -d= -f1
  /^awk -F ?[=:] [^$]*print[^$]*\$1([^$]|(?<=length\()\$2)*$/, // awk -F= '{print $1, length($2)}'
  /^(sed|perl) (?:-\w+ )*s(.)[=:]\.[*+]\$?\2[^&$\\]*\2/, // sed 's/=.*/=hidden/'
  /^grep (-\w )*-\w*o\w* (-\w )*\^?(\[(\^=|[\w-]+)\][*+]?|\w)+=?( |$)/, // grep -o '^[A-Z_]*='
  /^jq (-\w )*(keys(_unsorted)?(\[\])?|empty|has\("\w+"\)|([\w.]+ ?\| ?)?(length|type))( [^\s|,+]+)?$/, // jq keys
]
/** What hides all after such a sign hides nothing in these files. */
const LACKS = { '=': /\.(ya?ml|json|pem|key)$|netrc$|\/id_\w+$/, ':': /\.env|rc$|credentials$|\.(pem|key)$|\/id_\w+$/ }
/** `^PORT=` or `^(PORT|HOST)=`. */
const SETTINGS_BY_NAME = /^\^(?:(\w+)|\(([\w|]+)\))=$/
/** In a credential file, these are secret too: `KEY`, `SENTRY_DSN`, `DATABASE_URL`. */
export const SECRET_SETTING = /(key|dsn|connection_?string|(database|db|redis|mongo|postgres)\w*_ur[il])$/i
/** Settings that hold no secret, whatever leads their names. */
const PLAIN_SETTING = /(^|_)(port|host|env|debug|level|region|locale|tz|enabled|disabled?)$/i

export const isSearch = ({ identity, subcommands }: Invocation): boolean =>
  SEARCHES.test(identity.family) || (identity.family === 'git' && subcommands[0] === 'grep')

/** It reads its input, and prints none of the values in it. */
export function isDiscreet(part: CommandPart): boolean {
  const invocation = withOwnOptions(part.invocation)
  const isQuiet = isSearch(invocation)
    ? invocation.has('-l', '-c', '-q', '-quiet', '--files', '--files-without-match') ||
      (invocation.has('-L') && invocation.identity.family !== 'rg')
    : invocation.has('--stat', '--name-only', '--name-status', '--brief', '--quiet', '--oneline', '-pubout')
  const text = joinWords(invocation.words).value
  const sign = /[=:]/.exec(text)?.[0] as keyof typeof LACKS | undefined
  const hidesNothing = sign && part.files.some(({ locations }) => locations.some(({ path }) => LACKS[sign].test(path)))
  return isQuiet || picksPlainSettings(invocation) || (!hidesNothing && NO_VALUES.some(pattern => pattern.test(text)))
}

function picksPlainSettings({ identity, flags, operands }: Invocation): boolean {
  if (identity.family !== 'grep' || !flags.every(({ name }) => /^-[EhnH]$/.test(name))) return false
  const [, one, several] = SETTINGS_BY_NAME.exec(operands[0]?.value ?? '') ?? []
  return (one ?? several)?.split('|').every(name => PLAIN_SETTING.test(name) && !isSecretName(name)) ?? false
}
