import { dynamic, literal } from '../../shell/steps.ts'
import type { Word } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

const EXEC = new Set(['-exec', '-execdir', '-ok', '-okdir'])
const OUTPUT = new Set(['-fprint', '-fprint0', '-fprintf', '-fls'])
const FD_EXEC = new Set(['-x', '--exec', '-X', '--exec-batch'])

export function inspectFind({ words }: Arguments): Finding {
  const roots: Word[] = []
  let at = 1
  while (/^-[HLPEXsx]$/.test(words[at]?.value ?? '')) at++
  while (at < words.length && !/^[-(!]/.test(words[at]!.value)) roots.push(words[at++]!)

  const launches: Word[][] = []
  const writes: Word[] = []
  let name = '{}'
  let deletes = false
  for (; at < words.length; at++) {
    const { value } = words[at]!
    if (EXEC.has(value)) {
      const from = at + 1
      while (
        at < words.length &&
        words[at]!.value !== ';' &&
        !(words[at]!.value === '+' && words[at - 1]!.value === '{}')
      )
        at++
      if (at > from) launches.push(words.slice(from, at))
    } else if (OUTPUT.has(value)) writes.push(words[++at] ?? dynamic(''))
    else if (value === '-delete') deletes = true
    else if (value === '-prune') name = '{}'
    else if (value === '-name' || value === '-iname') {
      const isNegated = ['!', '-not'].includes(words[at - 1]!.value)
      at++
      if (!isNegated) name = words[at]?.value ?? name
    }
  }
  // What it finds stands in for `{}`, so that rules about paths see the folder and the name.
  const found = (roots.length > 0 ? roots : [literal('.')]).map(({ value, kind }): Word => ({
    value: `${value}/${name}`,
    kind: kind === 'dynamic' ? kind : 'glob',
  }))
  return {
    changes: deletes || writes.length > 0,
    explicit: deletes ? ['-delete'] : [],
    writes,
    lists: found,
    removes: deletes ? found : [],
    launches: launches.map(command => command.flatMap(word => (word.value === '{}' ? found : word))),
  }
}

export function inspectFd({ words }: Arguments): Finding | undefined {
  const at = words.findIndex(word => FD_EXEC.has(word.value) || /^-[HIuL]+[xX]$|^--exec(-batch)?=/.test(word.value))
  if (at < 0) return undefined
  const attached = words[at]!.value.split('=')[1]
  return { launches: [[...(attached ? [literal(attached)] : []), ...words.slice(at + 1), dynamic('{}')]] }
}
