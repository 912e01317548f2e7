import { literal } from '../../shell/steps.ts'
import type { Standing, Word } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

/** The files with any of `names` below each root, or else below the working folder. `depth` is a glob. */
export const below = (roots: Word[], names: string[], depth = '**/'): Word[] =>
  (roots.length > 0 ? roots : [literal('.')]).flatMap(({ value, kind }) =>
    (names.length > 0 ? names : ['*']).map((name): Word => ({
      value: `${value}/${depth}${name}`,
      kind: kind === 'dynamic' ? kind : 'glob',
      dots: true,
    })),
  )

export const some = (words: Word[]): Word[] => words.map(word => ({ ...word, some: true }))

/** Some of the files in or below `roots`, each of which may be a file itself. */
export const someBelow = (roots: Word[], names: string[] = []): Word[] => some([...roots, ...below(roots, names)])

export const listsOperands = ({ operands }: Arguments): Finding => ({ lists: operands })

/** `ls src` prints names that are of use only in `src`, whereas `ls src/*.ts` prints paths. */
export const listsFolder = ({ operands }: Arguments): Finding => ({
  lists: operands.length > 0 ? operands : [{ value: '*', kind: 'glob' }],
})

/** For `grep -l` and its like. */
export function listsMatches(args: Arguments): Finding | undefined {
  if (!args.has('-l', '-L', '--files-without-match', '--files')) return undefined
  const roots = args.operands.slice(args.flags.some(flag => flag.option?.patternUnless) ? 0 : 1)
  const globs = [...args.valuesOf('--include'), ...args.valuesOf('-g')].map(word => word.value)
  // A glob that leaves files out, or has alternatives, narrows nothing here.
  return { lists: someBelow(roots, globs.some(glob => /[!{]/.test(glob)) ? [] : globs) }
}

/** Marks the wildcards of a listing by git. A file that is asked for by name is taken at its word. */
export const only = (among: Standing, words: Word[]): Word[] =>
  words.map(word => (word.dots ? { ...word, among } : word))

/** In a pathspec such as `*.ts`, a star crosses folders. */
export function listsTracked(args: Arguments): Finding {
  const lists =
    args.operands.length === 0
      ? someBelow([])
      : args.operands.flatMap(word => (word.value.startsWith('*') ? someBelow([], [word.value]) : someBelow([word])))
  if (!args.has('-o', '--others')) return { lists: only('tracked', lists) }
  if (args.has('-c', '--cached', '-m', '--modified', '-s', '--stage')) return { lists }
  const standing = args.has('-i', '--ignored') ? 'ignored' : 'untracked'
  return { lists: only(args.has('--exclude-standard') ? standing : 'other', lists) }
}
