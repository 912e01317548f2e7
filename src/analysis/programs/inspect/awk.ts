import { anyPiece } from '../../names.ts'
import { joinWords, literal } from '../../shell/steps.ts'
import type { Word } from '../../shell/steps.ts'
import { namesFile } from '../arguments.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

/** Strings, regular expressions, comments and the rest. A slash opens a pattern only where an operand is due. */
const TOKEN = anyPiece(
  String.raw`"(?:[^"\\\n]|\\.){0,1000}" (?<=(?:^|[(,~!&|{};=\n])\s{0,8})/(?:[^/\\\n]|\\.){1,1000}/ #.*
  \w+ \|\| >> >= ,\s*\n \S|\n`,
  'g',
)
const FILTER = /^"(sort|uniq|head|tail|wc|column|cat)( -[a-np-z0-9,]+)*"$/

export function inspectAwk(args: Arguments): Finding {
  const given = args.valuesOf('-e')
  const operands = [...args.operands]
  const program = joinWords(given.length > 0 || args.has('-f') ? given : operands.splice(0, 1))
  const files = operands.filter(word => !/^\w+=/.test(word.value))
  const isInPlace = args.valuesOf('-i').some(word => word.value.startsWith('inplace'))
  const loadsCode =
    args.has('-f', '-l') ||
    (args.has('-i') && !isInPlace) ||
    (/^\$[{(]?\w+[)}]?$/.test(program.value) && program.kind === 'dynamic')
  const written = loadsCode ? undefined : filesWritten(program.value)
  return {
    changes: isInPlace || written?.length !== 0,
    hidden: written ? undefined : program.value,
    reads: files,
    writes: [...(isInPlace ? files : []), ...(written ?? [])],
    replaces: program.value.includes('>>') ? [] : written,
  }
}

/** The files that a program prints to, or undefined if it runs a command or works out a file's name. */
function filesWritten(program: string): Word[] | undefined {
  const files: Word[] = []
  const tokens = program.match(TOKEN) ?? []
  let depth = 0
  let printDepth: number | undefined
  for (const [at, token] of tokens.entries()) {
    if (token === 'system' || token === '@' || (token === '|' && !FILTER.test(tokens[at + 1] ?? ''))) return undefined
    if (token === 'print' || token === 'printf') printDepth = depth
    else if (token === '(' || token === '[') depth++
    else if (token === ')' || token === ']') depth--
    else if (token === ';' || token === '}' || token === '\n') printDepth = undefined
    else if ((token === '>' || token === '>>') && depth === printDepth) {
      const target = tokens[at + 1]
      if (!target?.startsWith('"') || !';}\n'.includes(tokens[at + 2] ?? ';')) return undefined
      files.push(literal(target.slice(1, -1)))
    }
  }
  return files.filter(namesFile)
}
