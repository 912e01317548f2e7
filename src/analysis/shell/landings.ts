import { posix } from 'node:path'
import { pathSpelling } from '../locations.ts'
import type { Locator } from '../locations.ts'
import type { CommandPart, FilePart } from '../parts.ts'
import { FED } from '../programs/files.ts'
import type { FileUse } from '../programs/files.ts'
import { LIMITS } from '../limits.ts'
import { literal, UNKNOWN } from './steps.ts'
import type { Word } from './steps.ts'
import { concat } from './variables.ts'

/** Where a copy lands in its target, under the last name of whatever its source stands for. None if that is no folder. */
export function landingOf(
  word: Word,
  uses: FileUse[],
  part: CommandPart,
  locator: Locator,
  expand: (word: Word) => Word[],
): FilePart[] {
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
  return [{ ...locator.file('implied', 'write', word, part, values), branch: part.branch }]
}
