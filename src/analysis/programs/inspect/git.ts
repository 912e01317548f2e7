import { anyName } from '../../names.ts'
import type { Word } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'
import { only, someBelow } from './lists.ts'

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

/** The operands after `--`. One before it may be a revision. */
function pathspecs({ words }: Arguments): Word[] {
  const end = words.findIndex(word => word.value === '--')
  return end < 0 ? [] : words.slice(end + 1)
}

/** `HEAD:.env` names a file too. */
export function inspectRevisions(args: Arguments): Finding {
  const reads = args.operands.map(word => ({ ...word, value: word.value.slice(word.value.indexOf(':') + 1) }))
  if (!args.has('--name-only')) return { reads }
  const lists = someBelow(pathspecs(args))
  return { reads, lists: args.has('--no-index') ? lists : only('tracked', lists) }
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

/** Where a refspec such as `+HEAD:refs/heads/main` lands. */
export const pushedBranch = (refspec: string): string =>
  refspec.slice(refspec.indexOf(':') + 1).replace(/^\+?(refs\/heads\/)?/, '')

const SHARED_BRANCH = anyName(
  'main master trunk dev develop(ment)? prod(uction)? staging stable next releases?([/-].*)?',
)

/** Whether others build on a branch, going by its name. */
export const isSharedBranch = (name: string): boolean => SHARED_BRANCH.test(name)

export const sharedRefspecs = ({ operands }: Arguments): string[] =>
  operands.slice(1).flatMap(({ value }) => (isSharedBranch(pushedBranch(value)) ? value : []))

/** A lease protects others' pushes, but not those who have built on a shared branch. */
export function forcesPush(args: Arguments): string | undefined {
  const leases = args.has('--force-with-lease')
  if (leases && (args.has('--all', '--tags') || sharedRefspecs(args).length > 0)) return '--force-with-lease'
  return ['-f', '--mirror'].find(name => args.has(name))
}

/** Which branch it pushes is for the repository to say. */
export function leasesCurrentBranch(args: Arguments): string | false {
  const refspec = args.operands[1]
  const isUnnamed = !refspec || refspec.value === 'HEAD' || refspec.kind === 'dynamic'
  return isUnnamed && args.has('--force-with-lease') && '--force-with-lease'
}
