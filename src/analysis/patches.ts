import { posix } from 'node:path'
import type { FilePart } from './parts.ts'

export type Patched = Pick<FilePart, 'access' | 'replaces' | 'moved'> & { path: string }

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/s
/** `--- a/old` over `+++ b/new`, or git's `diff --git a/old b/new`, which a rename has in their place. */
const DIFF_HEADER = /^--- "?([^\t\r\n"]+).*\r?\n\+\+\+ "?([^\t\r\n"]+)|^diff --git (a\/\S+) (b\/\S+)/gm

/** The files of an `apply_patch` text, found as dsh's parser finds them. */
export function filesInPatch(patch: string): Patched[] {
  const files: Patched[] = []
  let isUpdate = false
  for (const line of patch.split('\n')) {
    // In an update, a line that starts with a space is context.
    const header: string = isUpdate ? line.trimEnd() : line.trim()
    const [, action, path = ''] = HEADER.exec(header) ?? []
    if (action === 'Move to' && isUpdate) {
      const source = files.pop()!
      files.push(
        { path: source.path, access: 'remove', moved: true },
        { path, access: 'write', replaces: true, moved: true },
      )
    } else if (action) {
      isUpdate = action === 'Update File'
      files.push({ path, access: action === 'Delete File' ? 'remove' : 'write', replaces: action === 'Add File' })
    }
  }
  return files
}

/** The files of a unified diff, without their first `strip` folders, or without any if that isn't given. */
export function filesInDiff(diff: string, strip: number | undefined): Patched[] {
  const names = [...diff.matchAll(DIFF_HEADER)].flatMap(match =>
    match.slice(1).filter(name => name && name !== '/dev/null'),
  )
  const paths = names.map(name =>
    strip === undefined ? posix.basename(name) : name.split('/').slice(strip).join('/') || name,
  )
  return [...new Set(paths)].map(path => ({ path, access: 'write' }))
}
