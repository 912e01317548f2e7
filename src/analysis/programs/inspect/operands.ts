import { joinWords, literal } from '../../shell/steps.ts'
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

/** For a command line that a program hands to a shell, which need not be the one that we read it as. */
export const inShell = (line: Word | undefined): Finding | undefined =>
  line && { hidden: line.value, launches: [[literal('sh'), literal('-c'), line]] }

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
    unpacks:
      unpacks && !has('k') && !args.has('--skip-old-files', '--keep-newer-files')
        ? {
            format: 'tar',
            archive: archive[0] ?? literal('-'),
            into: args.valuesOf('-C').at(-1),
            members: operands,
            strip: Number(args.valuesOf('--strip-components')[0]?.value ?? 0),
          }
        : undefined,
  }
}

/** Without `-o`, it would ask before it replaced a file. */
export function inspectUnzip(args: Arguments): Finding | undefined {
  const [archive, ...members] = args.operands
  if (!archive || !args.has('-o')) return archive && { reads: [archive] }
  const [into] = args.valuesOf('-d')
  // After `-x`, the names are those that it leaves out.
  const only = args.has('-x') ? [] : members
  return {
    reads: [archive],
    unpacks: { format: 'zip', archive, into, members: only, strip: args.has('-j') ? Infinity : 0 },
  }
}

/** It prints the services with the values from `.env` filled in, unless it is asked only for names. */
export function inspectComposeConfig(args: Arguments): Finding | undefined {
  const names = ['--services', '--volumes', '--networks', '--profiles', '--images', '--hash']
  if (args.has('-q', '--quiet', '--no-interpolate', ...names)) return undefined
  const given = args.valuesOf('--env-file')
  return { reads: given.length > 0 ? given : [literal('.env')], shows: true }
}

/** The archive comes first, and `zip -m` moves the other files into it. */
export function inspectZip(args: Arguments): Finding {
  const files = args.operands.slice(1)
  return { writes: args.operands.slice(0, 1), reads: files, removes: args.has('-m') ? files : [] }
}

/** cmd.exe has a syntax of its own, so only a lone built-in that prints or removes is understood. */
export function inspectCmd({ words }: Arguments): Finding {
  const line = joinWords(words.slice(1)).value
  const [, builtin = '', rest = ''] = /^\/c (\w+)\b([^&|<>=^\n]*)$/i.exec(line) ?? []
  if (/^(dir|type|ver|where|echo|tree|set)$/i.test(builtin)) return { changes: false }
  const names = /^(rd|rmdir|del|erase)$/i.test(builtin) ? (rest.match(/"[^"]+"|\S+/g) ?? []) : []
  const removes = names
    .filter(name => !/^\/\w(:\S+)?$/.test(name))
    .map((name): Word => ({ value: name.replaceAll('"', ''), kind: name.includes('*') ? 'glob' : 'literal' }))
  return { hidden: line, removes }
}

export function inspectDd({ operands }: Arguments): Finding {
  const named = (key: string): Word[] =>
    operands.filter(word => word.value.startsWith(key)).map(word => ({ ...word, value: word.value.slice(key.length) }))
  const writes = named('of=').filter(word => word.value !== '/dev/null')
  return { changes: writes.length > 0, reads: named('if='), writes }
}
