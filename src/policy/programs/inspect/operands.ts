import { joinWords, literal } from '../../shell/steps.ts'
import type { Word } from '../../shell/steps.ts'
import type { Invocation } from '../invocation.ts'
import type { Finding } from '../program.ts'

type Inspect = (invocation: Invocation) => Finding | undefined

/** For a program that reads only when its operands, joined by spaces, look like this. */
export const readsWhen = (pattern: RegExp): Inspect => ({ operands }) => ({ changes: !pattern.test(joinWords(operands).value) })

/** For a program that changes something only when one of its words looks like this. */
export const changesWhen = (pattern: RegExp): Inspect => ({ words }) =>
  words.some((word, at) => at > 0 && pattern.test(word.value)) ? { changes: true } : undefined

export const listsOperands: Inspect = ({ operands }) => ({ lists: operands })

export function listsItems(invocation: Invocation): Finding {
  const paths = [...invocation.valuesOf('-path'), ...invocation.operands.slice(0, 1)]
  const filter = invocation.valuesOf('-filter')[0] ?? invocation.valuesOf('-include')[0]
  if (!filter) return { lists: paths }
  return { lists: [{ value: `${paths[0]?.value ?? '.'}/${filter.value}`, kind: paths[0]?.kind === 'dynamic' ? 'dynamic' : 'glob' }] }
}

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
    changes: (packs && !toStream) || unpacks || invocation.flags.some(flag => flag.option?.writes),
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

const SAFE_METHOD = /^(GET|HEAD|OPTIONS)$/i

/** A request reads if its method does. A body makes it a POST, unless the method is given. */
export function inspectRequest(invocation: Invocation): Finding {
  const method = [...invocation.valuesOf('-X'), ...invocation.valuesOf('-method')].at(-1)?.value
  const hasBody = invocation.has('-d', '-F', '--json', '--input', '-body', '-form')
  const query = invocation.valuesOf('-F').find(word => word.value.startsWith('query='))
  const isQuery = invocation.operands[0]?.value === 'graphql' && query?.kind === 'literal' && !/mutation|^query=@/.test(query.value)
  const sends = method === undefined ? hasBody && !invocation.has('-G') : !SAFE_METHOD.test(method)
  const reads = invocation.flags.flatMap(({ value }) => /(?:^|=)@(.+)/.exec(value?.value ?? '')?.slice(1).map(literal) ?? [])
  return { changes: sends && !isQuery ? true : undefined, reads }
}

const READING_SQL = /^\s*(select|with|show|explain|describe|desc|values|pragma \w*(info|list|check)|\\[dlx]|\.(tables|schema|indexes|databases|headers?|mode|dump)\b|$)/i
const WRITING_SQL = /\b(insert|update|delete|merge|into|create|drop|alter|truncate|nextval|setval|writefile|load_extension|lo_\w+|pg_(terminate|cancel|reload|drop|create|stat_reset)\w*)\b|\\[!ogiw]|\bselect\s+(?!count|version|now|current|max|min|sum|avg|pg_size|distinct)\w+\(/i

/** SQL comes in an option, or after the database's name. */
export function inspectSql(invocation: Invocation): Finding | undefined {
  const given = invocation.identity.family === 'sqlite3' ? invocation.operands.slice(1) : invocation.valuesOf('-c')
  if (given.length === 0 || invocation.has('-f', '-o', '-cmd', '-init')) return undefined
  const onlyReads = given.every(({ value, kind }) =>
    kind !== 'dynamic' && !WRITING_SQL.test(value) && value.split(/;|\n(?=\.)/).every(statement => READING_SQL.test(statement)),
  )
  return { changes: !onlyReads }
}
