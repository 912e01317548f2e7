import type { CommandPart, Part } from '../parts.ts'
import { Invocation } from '../programs/invocation.ts'
import { branchOf, findCheckout } from '../repository.ts'
import { dynamic, literal } from './steps.ts'
import type { Word } from './steps.ts'

const ANY_BRANCH = dynamic('$branch')
/** `HEAD`, `@`, `$(git branch --show-current)` or `$(git rev-parse --abbrev-ref HEAD)`. */
const CURRENT = /^(HEAD|@|\$\(git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)\))$/

/** A `git push` that leaves its branch to the repository, as it would be with that branch named. */
export function spelledOut(push: CommandPart, earlier: Part[]): Invocation | undefined {
  const { identity, subcommands, operands, words } = push.invocation
  if (identity.family !== 'git' || subcommands[0] !== 'push') return undefined
  const [remote, refspec, more] = operands
  if (more || (refspec ? !CURRENT.test(refspec.value) : push.invocation.has('--tags', '-d'))) return undefined
  const branch = push.invocation.has('--all', '--mirror') ? ANY_BRANCH : branchAt(push, earlier)
  const rest = words.filter(word => word !== refspec)
  return branch && new Invocation([...rest, ...(remote ? [] : [literal('origin')]), branch], 'bash')
}

/** The branch that a command finds checked out, after those before it. Undefined outside a repository. */
export function branchAt({ directory, remote }: CommandPart, earlier: Part[]): Word | undefined {
  const switched = earlier
    .filter(part => part.kind === 'command')
    .findLast(({ invocation }) => invocation.program.work === 'checkout' && !invocation.has('--'))?.invocation
  const named =
    switched && (switched.flags.find(({ value, global }) => value && !global)?.value ?? switched.operands[0])
  // `-` is the branch before, and a name with a dot is more likely a file's.
  if (named) return named.kind === 'literal' && !/^-$|\./.test(named.value) ? literal(named.value) : ANY_BRANCH
  if (!directory.known || remote) return ANY_BRANCH
  const checkout = findCheckout(directory.path)
  const name = checkout && branchOf(checkout)
  return checkout && (name ? literal(name) : ANY_BRANCH)
}
