import { nameSet } from '../../names.ts'
import { dynamic, literal } from '../../shell/steps.ts'
import type { Word } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'
import { below, some } from './lists.ts'

const EXEC = nameSet('-exec -execdir -ok -okdir')
const OUTPUT = nameSet('-fprint -fprint0 -fprintf -fls')
/** These leave out none of the files that a name matches. */
const KEEPS_ALL = nameSet('-type -o -or -print -print0 -depth -mindepth -xdev')
const FD_EXEC = nameSet('-x --exec -X --exec-batch')

export function inspectFind({ words }: Arguments): Finding {
  const roots: Word[] = []
  let at = 1
  while (/^-[HLPEXsx]$/.test(words[at]?.value ?? '')) at++
  while (at < words.length && !/^[-(!]/.test(words[at]!.value)) roots.push(words[at++]!)

  const launches: Word[][] = []
  const writes: Word[] = []
  let names: string[] = []
  let depth: string | undefined
  let picks = false
  let deletes = false
  for (; at < words.length; at++) {
    const { value } = words[at]!
    const isNegated = ['!', '-not'].includes(words[at - 1]!.value)
    if (EXEC.has(value)) {
      const from = at + 1
      while (at < words.length && !endsCommand(words, at)) at++
      if (at > from) launches.push(words.slice(from, at))
    } else if (OUTPUT.has(value)) writes.push(words[++at] ?? dynamic(''))
    else if (value === '-delete') deletes = true
    else if (value === '-maxdepth' && words[at + 1]?.value === '1') depth = ''
    else if (/^-i?name$/.test(value) && !isNegated) names.push(words[++at]?.value ?? '*')
    else if (/^[-!]/.test(value) && !KEEPS_ALL.has(value)) {
      picks = true
      // The names so far were those of folders to leave out.
      if (value === '-prune') names = []
    }
  }
  // What it finds stands in for `{}`, so that rules about paths see the folder and the name.
  const all = below(roots, names, depth)
  const found = picks ? some(all) : all
  return {
    changes: deletes || writes.length > 0,
    explicit: deletes ? ['-delete'] : [],
    writes,
    lists: found,
    removes: deletes ? found : [],
    launches: launches.map(command => command.flatMap(word => (word.value === '{}' ? found : word))),
  }
}

const endsCommand = (words: Word[], at: number): boolean =>
  words[at]!.value === ';' || (words[at]!.value === '+' && words[at - 1]!.value === '{}')

export function inspectFd(args: Arguments): Finding {
  const { words } = args
  // `-Hx` and `--exec=rm` start a command too.
  const at = words.findIndex(word => FD_EXEC.has(word.value) || /^-[HIuL]+[xX]$|^--exec(-batch)?=/.test(word.value))
  const command = at < 0 ? [] : words.slice(at + 1)
  const [pattern, ...roots] = args.operands.filter(word => !command.includes(word))
  const extensions = args.valuesOf('-e').map(word => `*.${word.value}`)
  // A pattern such as `\.log$` is plain text but for its anchors.
  const text = /^\^?((?:[\w-]|\\?\.)+)\$?$/.exec(pattern?.value ?? '')?.[1]?.replaceAll('\\', '')
  const byPattern = args.has('-g') && pattern ? [pattern.value] : text && text !== '.' ? [`*${text}*`] : []
  const found = some(below(roots, extensions.length > 0 ? extensions : byPattern))
  if (at < 0) return { lists: found }
  const attached = words[at]!.value.split('=')[1]
  const own = command.filter(word => word.value !== '{}' && word.value !== ';')
  return { launches: [[...(attached ? [literal(attached)] : []), ...own, ...found]] }
}
