import type { Analysis } from '../facts.ts'
import type { CommandPart } from '../parts.ts'
import { isSharedBranch } from '../programs/inspect/git.ts'
import { branchAt } from '../shell/pushes.ts'
import type { Risk } from './risk.ts'

/** A bare `git push --force-with-lease` is a risk only from a branch that others build on. */
export function mayPushSharedBranch({ part: index }: Risk, { parts }: Analysis): boolean {
  const branch = branchAt(parts[index] as CommandPart, parts.slice(0, index))
  return branch?.kind !== 'literal' || isSharedBranch(branch.value)
}
