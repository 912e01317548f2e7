import type { CommandPart } from '../parts.ts'
import { filesInDiff, filesInPatch } from '../patches.ts'
import type { FileUse } from '../programs/files.ts'
import { dynamic, literal, UNKNOWN } from './steps.ts'

/** The files that `git apply` and its like change, which only the patch names. */
export function patchedBy({ invocation, input, changes }: CommandPart): FileUse[] {
  const { identity, subcommands, operands, words } = invocation
  const isGit =
    identity.family === 'git' && (subcommands[0] === 'apply' || (subcommands[0] === 'am' && input !== undefined))
  const applies = isGit || identity.family === 'apply_patch' || (identity.family === 'patch' && operands.length === 0)
  if (!changes || !applies || invocation.has('--cached')) return []
  const text = input?.value ?? operands[0]?.value ?? ''
  const strip = /(?:^| )-[a-zA-Z]*p ?(\d+)|--strip[= ](\d+)/.exec(words.map(word => word.value).join(' '))
  const depth = strip ? Number(strip[1] ?? strip[2]) : isGit ? 1 : undefined
  const files = identity.family === 'apply_patch' ? filesInPatch(text) : filesInDiff(text, depth)
  if (files.length === 0) return [['write', dynamic(`./${UNKNOWN.value}`)]]
  return files.map(({ access, path }) => [
    access,
    input?.kind === 'dynamic' && path.includes('$') ? dynamic(path) : literal(path),
  ])
}
