import { anyName } from '../../names.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

const HARMLESS_SETTING = anyName(String.raw`
  (color|user|advice|log|status|format|i18n|init|push|pull|safe|column|grep|blame|commit|tag|gc)\..*
  core\.(quotepath|autocrlf|safecrlf|abbrev|filemode|longpaths|whitespace|ignorecase)=.*
  diff\.(renames|renamelimit|algorithm|noprefix|context|mnemonicprefix|colormoved)=.*
  (merge\.conflictstyle|rebase\.auto\w+|http\.sslverify)=.*
  (pager\.\w+|\w+\.(pager|editor|fsmonitor|external))=(cat|less|true|false|:|)`)

/** A setting given with `-c` may name a program for git to run. */
export function inspectGit(args: Arguments): Finding | undefined {
  const settings = args.flags.filter(
    ({ name, global, value }) =>
      global &&
      (name === '--config-env' || name === '--exec-path'
        ? value
        : name === '-c' && !HARMLESS_SETTING.test(value?.value ?? '')),
  )
  if (settings.length === 0) return undefined
  return { changes: true, explicit: settings.map(({ name, value }) => (name === '-c' ? (value?.value ?? name) : name)) }
}

/** `HEAD:.env` names a file too. */
export function inspectRevisions({ operands }: Arguments): Finding {
  return { reads: operands.map(word => ({ ...word, value: word.value.slice(word.value.indexOf(':') + 1) })) }
}

export function inspectConfig(args: Arguments): Finding {
  const { operands, flags } = args
  const verb = operands[0]?.value ?? ''
  if (
    flags.some(flag => flag.option?.writes) ||
    ['set', 'unset', 'edit', 'rename-section', 'remove-section'].includes(verb)
  ) {
    return { changes: true }
  }
  return { changes: operands.length > 1 && verb !== 'get' && !flags.some(flag => flag.option?.reads) }
}
