import { joinWords } from '../../shell/steps.ts'
import type { Word } from '../../shell/steps.ts'
import { writes } from '../effect.ts'
import type { Invocation } from '../invocation.ts'
import type { Finding } from '../program.ts'

type Inspect = (invocation: Invocation) => Finding | undefined

/** For a program that reads only when its operands, joined by spaces, look like this. */
export const readsWhen =
  (pattern: RegExp): Inspect =>
  ({ operands, flags }) => ({ changes: flags.some(writes) || !pattern.test(joinWords(operands).value) })

/** For a program that changes something only when one of its words looks like this. */
export const changesWhen =
  (pattern: RegExp): Inspect =>
  ({ words }) =>
    words.some((word, at) => at > 0 && pattern.test(word.value)) ? { changes: true } : undefined

export const listsOperands: Inspect = ({ operands }) => ({ lists: operands })

/** The mode may come without a dash, as in `tar xzf`. */
export function inspectTar(invocation: Invocation): Finding {
  const operands = [...invocation.operands]
  const letters = /^[a-zA-Z]+$/.test(invocation.words[1]?.value ?? '') ? operands.shift()!.value : ''
  const has = (letter: string): boolean => letters.includes(letter) || invocation.has(`-${letter}`)
  const archive = letters.includes('f') ? operands.splice(0, 1) : invocation.valuesOf('-f')
  const packs = has('c') || has('r') || has('u') || has('A') || invocation.has('--delete')
  const unpacks = has('x') && !has('O')
  const toStream = has('c') && archive.every(word => word.value === '-')
  return {
    changes: (packs && !toStream) || unpacks || invocation.flags.some(writes),
    reads: packs ? operands : archive,
    writes: packs ? archive : invocation.valuesOf('-C'),
  }
}

export function inspectDd({ operands }: Invocation): Finding {
  const named = (key: string): Word[] =>
    operands.filter(word => word.value.startsWith(key)).map(word => ({ ...word, value: word.value.slice(key.length) }))
  const writes = named('of=').filter(word => word.value !== '/dev/null')
  return { changes: writes.length > 0, reads: named('if='), writes }
}
