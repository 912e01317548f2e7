import { joinWords } from '../../shell/steps.ts'
import type { Word } from '../../shell/steps.ts'
import { writes } from '../arguments.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

type Inspect = (args: Arguments) => Finding | undefined

/** For a program that reads only when its operands, joined by spaces, look like this. */
export const readsWhen =
  (pattern: RegExp): Inspect =>
  ({ operands, flags }) => ({ changes: flags.some(writes) || !pattern.test(joinWords(operands).value) })

/** For a program that changes something only when one of its words looks like this. */
export const changesWhen =
  (pattern: RegExp): Inspect =>
  ({ words }) =>
    words.some((word, at) => at > 0 && pattern.test(word.value)) ? { changes: true } : undefined

/** The mode may come without a dash, as in `tar xzf`. */
export function inspectTar(args: Arguments): Finding {
  const operands = [...args.operands]
  const letters = /^[a-zA-Z]+$/.test(args.words[1]?.value ?? '') ? operands.shift()!.value : ''
  const has = (letter: string): boolean => letters.includes(letter) || args.has(`-${letter}`)
  const archive = letters.includes('f') ? operands.splice(0, 1) : args.valuesOf('-f')
  const packs = has('c') || has('r') || has('u') || has('A') || args.has('--delete')
  const unpacks = has('x') && !has('O')
  const toStream = has('c') && archive.every(word => word.value === '-')
  return {
    changes: (packs && !toStream) || unpacks || args.flags.some(writes),
    reads: packs ? operands : archive,
    writes: packs ? archive : args.valuesOf('-C'),
    removes: args.has('--remove-files') ? operands : [],
  }
}

/** `zip -m` moves its files into the archive. */
export const inspectZip: Inspect = args => (args.has('-m') ? { removes: args.operands.slice(1) } : undefined)

export function inspectDd({ operands }: Arguments): Finding {
  const named = (key: string): Word[] =>
    operands.filter(word => word.value.startsWith(key)).map(word => ({ ...word, value: word.value.slice(key.length) }))
  const writes = named('of=').filter(word => word.value !== '/dev/null')
  return { changes: writes.length > 0, reads: named('if='), writes }
}
