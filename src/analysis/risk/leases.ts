import type { Analysis } from '../facts.ts'
import { isSharedBranch } from '../programs/inspect/git.ts'
import { findCheckout } from '../repository.ts'
import type { Risk } from './risk.ts'
import { Git } from './work/git.ts'

/** A bare `git push --force-with-lease` is a risk only from a branch that others build on. */
export async function mayPushSharedBranch(
  { part: index }: Risk,
  { parts }: Analysis,
  timeLimit: number,
): Promise<boolean> {
  const commands = parts.slice(0, index + 1).filter(part => part.kind === 'command')
  const switched = commands.findLast(
    ({ invocation }) => invocation.program.work === 'checkout' && !invocation.has('--'),
  )?.invocation
  const named =
    switched && (switched.flags.find(({ value, global }) => value && !global)?.value ?? switched.operands[0])
  if (named?.kind === 'literal' && named.value !== '-' && !named.value.includes('.')) return isSharedBranch(named.value)
  const { directory, remote } = commands.at(-1)!
  const root = directory.known && !remote ? findCheckout(directory.path)?.root : undefined
  if (named || root === undefined) return true
  return new Git(root, AbortSignal.timeout(timeLimit)).text('symbolic-ref', '--short', 'HEAD').then(
    branch => isSharedBranch(branch.trim()),
    () => true,
  )
}
