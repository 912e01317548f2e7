import type { Word } from '../shell/steps.ts'
import { namesFile } from './arguments.ts'
import type { Invocation } from './invocation.ts'
import type { Finding } from './program.ts'

/** `remove` also takes all that is below a folder. `unknown` is a read that may be a write as well. */
export type Access = 'read' | 'write' | 'remove' | 'unknown'
export type FileUse = [access: Access, word: Word]

/** Stands for the arguments that `xargs` reads. */
export const FED = '{}'

interface Use {
  invocation: Invocation
  finding: Finding | undefined
  changes: boolean
  piped: Word[] | undefined
}

/** The files that a command names, and what it does to each. */
export function filesNamed({ invocation, finding, changes, piped = [] }: Use): FileUse[] {
  const { program } = invocation
  const uses: FileUse[] = []
  const add = (access: Access, words: (Word | undefined)[] = []): void => {
    for (const word of words) {
      if (word?.value === FED && piped.length > 0) for (const listed of piped) uses.push([access, listed])
      else if (namesFile(word) && word.value) uses.push([access, word])
    }
  }
  const mode = program.files ?? (changes && !program.read ? 'unknown' : 'read')
  const { operands, destination } = fileOperands(invocation)
  if (invocation.syntax.style === 'cmdlet' && operands.length === 0 && mode !== 'sink') operands.push(...piped)

  for (const { option, value } of invocation.flags) {
    if (option?.outputs) add('write', [value])
    else if (option?.inputs) add('read', [value])
    else if (!option && mode === 'unknown') add('unknown', [value])
  }
  if (invocation.identity.origin === 'local') add('read', [invocation.words[0]])
  add('read', finding?.reads)
  if (changes) {
    add('write', finding?.writes)
    add('remove', finding?.removes)
  }
  if (mode === 'none') return uses
  if (mode === 'read' || mode === 'unknown') add(mode, operands)
  else if (!changes) add('read', mode === 'remove' || mode === 'write' ? [] : operands)
  else if (mode === 'remove') add('remove', operands)
  else if (mode === 'write') add('write', operands)
  else if (mode === 'sink') add('write', invocation.syntax.style === 'cmdlet' ? operands.slice(0, 1) : operands)
  else if (mode === 'edit') {
    add('read', operands)
    add('write', operands)
  } else {
    const target = destination ?? (operands.length > 1 ? operands.pop() : undefined)
    // What a link points at can be written through it.
    add(mode === 'link' ? 'unknown' : 'read', operands)
    if (mode === 'move') add('remove', operands)
    if (target && target !== destination) add('write', [target])
    if (target && mode !== 'last')
      add(
        'write',
        operands.map(source => inside(target, source)),
      )
  }
  return uses
}

function fileOperands(invocation: Invocation): { operands: Word[]; destination: Word | undefined } {
  const { flags, syntax } = invocation
  const startsWithPattern =
    syntax.program.patternUnless !== undefined && !flags.some(flag => flag.option?.patternUnless)
  const operands = invocation.operands.slice(startsWithPattern ? 1 : 0)
  if (syntax.style === 'cmdlet') operands.unshift(...invocation.valuesOf('-path'))
  return { operands, destination: flags.find(flag => flag.option?.outputs)?.value }
}

/** Where a copy lands if its target is a folder. */
function inside(folder: Word, source: Word): Word {
  const name = source.value.split(/[\\/]/).findLast(Boolean) ?? ''
  return { value: `${folder.value}/${name}`, kind: folder.kind === 'literal' ? source.kind : folder.kind, within: true }
}
