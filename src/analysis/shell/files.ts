import { posix } from 'node:path'
import { pathSpelling } from '../locations.ts'
import type { Locator } from '../locations.ts'
import type { CommandPart, FilePart } from '../parts.ts'
import { addContents } from '../contents.ts'
import { FED, filesNamed } from '../programs/files.ts'
import type { FileUse } from '../programs/files.ts'
import { LIMITS } from '../limits.ts'
import { patchedBy } from './patching.ts'
import { literal, UNKNOWN } from './steps.ts'
import type { Word } from './steps.ts'
import { concat } from './variables.ts'

type Expand = (word: Word) => Word[]

/** A variable that git is given, and that is named for a revision: `$BASE`, `"$branch"`, `$sha^`. */
const REVISION = /^[^:]*\$\W*\w*(branch|sha|ref|rev|base|head|commit|tag)[^:]*$/i

/** The files that a command uses, found on the disk. */
export function filesOf(part: CommandPart, locator: Locator, expand: Expand): FilePart[] {
  const uses = [...filesNamed(part), ...patchedBy(part)]
  if (uses.length === 0) return []
  const isGit = part.invocation.identity.family === 'git' && !part.invocation.has('--')
  const files = uses.flatMap(([access, word]) => {
    if (word.within) return landingOf(word, uses, part, locator, expand)
    const file = locator.file('implied', access, word, part, expand(word))
    return isGit && REVISION.test(word.value) ? { ...file, unlisted: [] } : file
  })
  if (part.changes) addContents(files, part.invocation, locator.globs)
  return files
}

/** Where a copy lands in its target, under the last name of whatever its source stands for. None if that is no folder. */
function landingOf(word: Word, uses: FileUse[], part: CommandPart, locator: Locator, expand: Expand): FilePart[] {
  const cut = word.value.lastIndexOf('/')
  const name = word.value.slice(cut + 1)
  const folder: Word = {
    value: word.value.slice(0, cut),
    kind: /[$`(*?]|\{\}/.test(word.value.slice(0, cut)) ? word.kind : 'literal',
  }
  const folders = expand(folder)
  if (!locator.mayBeFolder(folder, part, folders)) return []
  const sources =
    word.kind === 'literal' && !name.includes(FED)
      ? [literal(name)]
      : uses.flatMap(([access, source]) =>
          access !== 'write' && access !== 'remove' && source.value.replace(/[\\/]+$/, '').endsWith(name)
            ? expand(source)
            : [],
        )
  const names = sources
    .flatMap(source => locator.matching(source, part))
    .map((source): Word => {
      const value = posix.basename(pathSpelling(source, part.shell))
      if (source.kind !== 'dynamic') return { ...source, value }
      return /^[\w.-]+$/.test(value) ? literal(value) : UNKNOWN
    })
  const known = names.length * folders.length > LIMITS.matches ? [UNKNOWN] : names
  const values = folders.flatMap(each => known.map(last => concat(each, literal('/'), last)))
  return [locator.file('implied', 'write', word, part, values)]
}
